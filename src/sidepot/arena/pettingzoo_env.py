"""A hand as a PettingZoo episode. What an agent observes, and what it may do, come from its `View` alone."""

import math
import operator
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from sidepot.arena.plan import MAX_STACK, require_range
from sidepot.cards.deck import chance, shuffled
from sidepot.errors import IllegalError, InvalidError, quoted
from sidepot.history.phh.codec import write_hand
from sidepot.rules import FACES, Act, Action, Dealer, Hand, Rules, Stakes, Table, View, find_game
from sidepot.rules.setup import require_seats


def env(
    game: str = "nlhe",
    seats: int = 2,
    *,
    stack: int = 100,
    raises: Sequence[float] = (0.5, 1.0),
    faces: bool | None = None,
    render_mode: str | None = None,
) -> AECEnv:
    """An AEC environment: an episode is one hand. `stack` is in big blinds, and `raises` are shares of the pot."""
    return OrderEnforcingWrapper(PokerEnv(game, seats, stack, raises, faces, render_mode))


class PokerEnv(AECEnv):  # type: ignore[misc]
    def __init__(
        self, game: str, seats: int, stack: int, raises: Sequence[float], faces: bool | None, render_mode: str | None
    ) -> None:
        super().__init__()
        self.metadata = {"name": "sidepot_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}
        self._game, self._stakes = find_game(game), Stakes(faces=faces)
        require_seats(self._game, seats)
        require_range("the stack", stack, MAX_STACK)
        if not all(0 < share < math.inf for share in raises):
            raise InvalidError(f"raises are shares of the pot above zero, not {quoted(raises)}")
        if render_mode not in (None, "ansi", "human"):
            raise InvalidError(f"render_mode is ansi, human or None, not {quoted(render_mode)}")
        self.render_mode = render_mode
        self.possible_agents = [f"player_{chair}" for chair in range(seats)]
        self._stacks = (stack * self._stakes.big_blind,) * seats
        self._menu = _Menu(self._stakes.rules(self._game), raises)
        self.action_names = self._menu.names
        self._seeded: Random | None = None  # the system's source has no state to pickle, so it is not kept
        self._hand = Hand.start(self._table(0).setup())
        actions, features = len(self.action_names), len(_features(self._hand.view(0)))
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (features,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeded = chance(seed, "episodes")
        random = self._seeded or chance(None)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._dealer = Dealer(shuffled(random))
        self._advance(Hand.start(self._table(random.randrange(len(self.agents))).setup()))

    def view(self, agent: str) -> View:
        """What the agent knows, as a bot would be given it."""
        if agent not in self.possible_agents:
            raise InvalidError(f"there is no agent {quoted(agent)}: choose from {', '.join(self.possible_agents)}")
        return self._hand.view(self._hand.state.setup.players.index(agent))

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        view = self.view(agent)
        mask = np.zeros(len(self.action_names), np.int8)
        mask[list(self._menu.offered(view))] = 1
        return {"observation": _features(view), "action_mask": mask}

    def step(self, action: int | Action | None) -> None:
        """A number that the mask allows, or any legal `Action`."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        view = self.view(self.agent_selection)
        chosen = (action if isinstance(action, Action) else self._menu.pick(action, view)).with_cards(view.hole)
        view.require_legal(chosen)
        self._advance(self._hand.apply(Act(view.seat, chosen)))

    def render(self) -> str | None:
        """The hand so far as PHH, with only the cards that everyone has seen."""
        text = write_hand(View(self._hand.state, 0, ()))
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _table(self, button: int) -> Table:
        return Table.open(self._game, self._stakes, tuple(self.possible_agents), self._stacks, button)

    def _advance(self, hand: Hand) -> None:
        self._hand = self._dealer.advance(hand)
        state, setup = self._hand.state, hand.state.setup
        self.agent_selection = setup.players[state.actor or 0]
        if state.over:
            for agent, start, end in zip(setup.players, setup.stacks, state.stacks, strict=True):
                self.rewards[agent], self.terminations[agent] = (end - start) / setup.rules.min_bet, True
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()


class _Menu:
    """A game's numbered actions."""

    def __init__(self, rules: Rules, raises: Sequence[float]) -> None:
        game, self._shares = rules.game, tuple(raises)
        sized = ["raise min", *(f"raise {share:g} pot" for share in raises), "raise max"]
        sized = [f"raise {step} bb" for step in game.structure.steps] or sized
        bets = ["fold", "call", *(["raise"] if game.structure.fixed_sizes else sized)]
        masks = range(2**game.hole_cards if game.draws else 0)
        others = {f"discard {mask:05b}": Action.discard_mask(mask) for mask in masks}
        others |= {f"face {face}": Action.face(face) for face in FACES if rules.faces}
        self._others = dict(enumerate(others.values(), len(bets)))
        self.names = (*bets, *others)

    def offered(self, view: View) -> dict[int, Action]:
        """Each distinct action once, and no fold when a check is free."""
        if view.state.actor != view.seat:
            return {}
        if view.kind != "bet":
            return {number: action for number, action in self._others.items() if action.answers == view.kind}
        offered = {0: Action.fold(), 1: Action.call()} if view.to_call else {1: Action.call()}
        if view.raise_sizes:
            offered |= enumerate(map(Action.raise_to, view.raise_sizes), 2)
        elif view.legal.can_raise:
            shares = {number: view.raise_by_pot(share) for number, share in enumerate(self._shares, 3)}
            for number, action in (
                {3 + len(shares): view.raise_near(math.inf), 2: view.raise_near(0)} | shares
            ).items():
                if action not in offered.values():
                    offered[number] = action
        return offered

    def pick(self, number: Any, view: View) -> Action:
        offered = self.offered(view)
        try:
            return offered[operator.index(number)]
        except (TypeError, KeyError):
            allowed = ", ".join(f"{each} ({self.names[each]})" for each in sorted(offered))
            raise IllegalError(f"the action mask doesn't allow {quoted(number)}: choose from {allowed}") from None


def _features(view: View) -> NDArray[np.float32]:
    """The layout is in docs/bots/pettingzoo.md. Trained models depend on it, so a change needs a new version name."""
    seats, streets, chips = len(view.players), len(view.state.game.streets), view.starting_stacks[view.seat]
    own = [event.action for event in view.events if isinstance(event, Act) and event.seat == view.seat]
    thrown = [card for action in own for card in action.cards]
    cards = [_marked(52, group) for group in (view.hole, view.board[:3], view.board[3:4], view.board[4:], thrown)]
    turn = [view.pot / (chips * seats), view.to_call / chips, *(view.kind == kind for kind in ("discard", "face"))]
    betting = np.zeros((seats, streets, 3))
    for street, seat, action in view.history:
        if action.kind == "call":
            betting[seat, street, 0] = 1
        elif action.kind == "raise":
            betting[seat, street, 1:] = (1 + betting[seat, street, 1]) / 2, action.to / chips
    players = [
        [
            view.stacks[seat] / (chips * seats),
            view.bets[seat] / chips,
            seat in view.live,
            seat == view.state.actor,
            seat == seats - 1,
            view.drawn[seat] / view.state.game.hole_cards,
            *(view.faces[seat] == face for face in FACES),
            *betting[seat].flat,
        ]
        for seat in (*range(view.seat, seats), *range(view.seat))
    ]
    return np.concatenate([*cards, _marked(streets, [view.street]), turn, *players], dtype=np.float32)


def _marked(size: int, places: Iterable[int]) -> NDArray[np.float64]:
    marks = np.zeros(size)
    marks[list(places)] = 1
    return marks
