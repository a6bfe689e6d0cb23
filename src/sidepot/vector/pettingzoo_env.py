"""A hand as a PettingZoo episode. An agent observes only what its seat may see."""

import copy
import dataclasses
import operator
import warnings
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Self

import numpy as np
from gymnasium import spaces
from msgspec.structs import replace
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from sidepot.arena.plan import MAX_STACK
from sidepot.cards.deck import chance
from sidepot.errors import IllegalError, InvalidError, quoted
from sidepot.hands.arguments import whole
from sidepot.history.phh.codec import write_hand
from sidepot.rules import Action, View
from sidepot.rules.view import World
from sidepot.vector.bridge import GAMES, STAKES, deal_at_stakes, rules_record
from sidepot.vector.encoding import Encoding, usual_rules
from sidepot.vector.episodes import KernelEpisode, PlainEpisode
from sidepot.vector.records import Floats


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
    return _Wrapper(PokerEnv(game, seats, stack, raises, faces, render_mode))


class _Wrapper(OrderEnforcingWrapper):  # type: ignore[misc]
    """PettingZoo's own reaches these through `__getattr__`, which takes longer than the poker does."""

    agents = property(operator.attrgetter("env.agents"))
    agent_selection = property(operator.attrgetter("env.agent_selection"))

    def last(self, observe: bool = True) -> Any:
        return self.env.last(observe) if hasattr(self.env, "agents") else super().last(observe)

    def __str__(self) -> str:
        return str(self.env)

    def __copy__(self) -> Self:
        """A shallow copy would share its hand with the original."""
        return copy.deepcopy(self)


class PokerEnv(AECEnv):  # type: ignore[misc]
    def __init__(
        self, game: str, seats: int, stack: int, raises: Sequence[float], faces: bool | None, render_mode: str | None
    ) -> None:
        super().__init__()
        self.metadata = {"name": "sidepot_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}
        rules, seats = usual_rules(game, faces), whole("seats", seats)
        self._encoding = Encoding(rules, seats, raises)
        self._stack = whole("the stack", stack, 1, MAX_STACK)
        if render_mode not in (None, "ansi", "human"):
            raise InvalidError(f"render_mode is ansi, human or None, not {quoted(render_mode)}")
        self.render_mode = render_mode
        self.possible_agents = [f"player_{chair}" for chair in range(seats)]
        self.action_names = self._encoding.names
        in_kernels = rules.game.key in GAMES and not rules.faces
        self._rules = rules_record(rules.game, [self._stack] * seats) if in_kernels else None
        self._seeded: Random | None = None  # the system's source has no state to pickle, so it is not kept
        self._seated: tuple[str, ...] = ()  # the agent in each seat
        self._episode: KernelEpisode | PlainEpisode

        actions, features = len(self.action_names), self._encoding.size
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (features,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.state_space = spaces.Box(0, 1, (seats * features,), np.float32)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """With `options={"position": world}` the episode goes on from there, and `player_0` has seat 0."""
        position = self._position(options) if options else None
        if seed is not None:
            self._seeded = chance(whole("the seed", seed), "episodes")
        if position:
            self._seated, self._episode = tuple(self.possible_agents), PlainEpisode(self._encoding, position)
        else:
            self._deal(self._seeded or chance(None))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._announce()

    def view(self, agent: str) -> View:
        """What the agent knows, as a bot would be given it."""
        seat = self._seat(agent)
        return self._plain().world.view(seat)

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat = self._seat(agent)
        mask = self._encoding.mask(self._episode.offered if seat == self._episode.actor else ())
        return {"observation": self._episode.observation(seat), "action_mask": mask.view(np.int8)}

    def state(self) -> Floats:
        """Every agent's observation, end to end. It holds everyone's cards: give it to a critic, never to an agent."""
        return np.concatenate([self._episode.observation(self._seat(agent)) for agent in self.possible_agents])

    def step(self, action: int | Action | None) -> None:
        """A number that the mask allows, or any legal `Action`."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if isinstance(action, Action):
            self._plain().take(action)
        else:
            self._episode.play(self._allowed(action))
        self._announce()

    def render(self) -> str | None:
        """The hand so far as PHH, with only the cards that everyone has seen."""
        text = write_hand(View(self._plain().world.hand.state, 0, ()))
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _deal(self, random: Random) -> None:
        first, seed = random.randrange(len(self.possible_agents)), random.getrandbits(64)
        self._seated = (*self.possible_agents[first:], *self.possible_agents[:first])
        if self._rules is not None:
            self._episode = KernelEpisode(self._encoding, self._rules, self._seated, seed)
            return
        rules, stacks = self._encoding.rules, [self._stack * STAKES.big_blind] * len(self._seated)
        world = deal_at_stakes(rules.game, stacks, players=self._seated, faces=rules.faces, seed=seed)
        self._episode = PlainEpisode(self._encoding, world)

    def _position(self, options: Mapping[str, Any]) -> World | None:
        if not isinstance(options, Mapping):
            raise InvalidError('options are a dict, like {"position": sidepot.deal(...)}')
        for name in options.keys() - {"position"}:  # PettingZoo's own tests need others to be let through
            warnings.warn(f'the option {quoted(name)} is ignored: the only one is "position"', stacklevel=2)
        if (world := options.get("position")) is None:
            return None
        if not isinstance(world, World):
            raise InvalidError(f"a position is a World, from sidepot.deal or view.sample, not {quoted(world)}")
        setup, own = world.hand.state.setup, self._encoding.rules
        for name, found, wanted in [
            ("game", setup.rules.game.key, own.game.key),
            ("seats", len(setup.stacks), self._encoding.seats),
            ("faces", setup.rules.faces, own.faces),
        ]:
            if found != wanted:
                raise InvalidError(f"the position has {name}={found!r}, and the environment has {name}={wanted!r}")
        if world.over:
            raise IllegalError("the position's hand is over")
        state = replace(world.hand.state, setup=dataclasses.replace(setup, players=tuple(self.possible_agents)))
        return World(replace(world.hand, state=state), world.dealer)

    def _seat(self, agent: str) -> int:
        if agent in self._seated:
            return self._seated.index(agent)
        if agent in self.possible_agents:
            raise IllegalError("no hand has been dealt: call reset() first")
        raise InvalidError(f"there is no agent {quoted(agent)}: choose from {', '.join(self.possible_agents)}")

    def _allowed(self, action: Any) -> int:
        try:
            number = operator.index(action)
        except TypeError:
            number = None
        if number is None or number not in self._episode.offered:
            raise IllegalError(self._encoding.refusal(action if number is None else number, self._episode.offered))
        return number

    def _plain(self) -> PlainEpisode:
        """Views and free actions need the plain engine, which then plays the rest of the hand."""
        self._episode = self._episode.plain()
        return self._episode

    def _announce(self) -> None:
        self.agent_selection = self._seated[self._episode.actor or 0]
        if self._episode.actor is None:
            self.rewards.update(zip(self._seated, self._episode.winnings(), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
