"""Deals that any genome can be scored on.

One seat is left open, and every action that it might take is played out against the others. What they do can't depend
on the open seat's cards or weights, so one tree serves many holdings and the whole population, for many generations.
"""

import sys
from bisect import bisect
from collections.abc import Container, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from math import inf
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.arena.evolve.forest import CALLS, CHECKS, END, FOLDS, RAISES, Forest
from sidepot.arena.plan import BotSpec, bot_class
from sidepot.bots import Bot, odds_of
from sidepot.bots.evolved.agent import Agent
from sidepot.bots.evolved.betting_inputs import SITUATION, situation, sizes
from sidepot.bots.evolved.card_inputs import SENSES, senses, starting_rank
from sidepot.bots.evolved.network import Genome
from sidepot.bots.turn import guarded
from sidepot.cards.card import Cards, mask_of
from sidepot.cards.deck import chance, shuffled
from sidepot.cards.evaluators.vector import BIT
from sidepot.cards.holdings import MASKS
from sidepot.cards.showdown import pot_share, showdown_table
from sidepot.rules import GAMES, Act, Action, DealBoard, Dealer, Hand, Public, Setup, Stakes, State, Table, View
from sidepot.rules.games import Phase

HOLDINGS_A_DEAL = 32

# Each is drawn evenly, so what stands twice comes twice as often.
_GAMES = ("nlhe",) * 8 + ("lhe", "plhe")
_SEATS = (2, 2, 2, 2, 3, 6, 6, 6, 6, 9)
_STACKS = (100,) * 8 + (15, 40)
_SELF_PLAY = 0.5  # the chance that a seat goes to a champion
_RECKLESS = 0.06  # and that it goes all in where it would go on: otherwise no genome would ever meet a huge bet
_FULL_TABLE = 6
_RUNOUTS = 24
_BOARD_SIZES = (0, 3, 4, 5)


@dataclass(frozen=True)
class ForestTask:
    """A worker's task. Its trees depend on nothing else."""

    seed: int
    generation: int
    number: int
    deals: int
    rivals: tuple[BotSpec, ...]
    champions: tuple[Genome, ...]


def build_forest(task: ForestTask) -> Forest:
    random = chance(task.seed, "deals", task.generation, task.number)
    builder = ForestBuilder()
    with redirect_stdout(sys.stderr):  # a bot's own printing must not spoil the JSON
        rivals = [guarded(bot.name, bot) for bot in map(bot_class, task.rivals)]
        champions = [type("Champion", (Agent,), {"genome": genome})() for genome in task.champions]
        for _ in range(task.deals):
            seats = random.choice(_SEATS)
            bots = [
                random.choice(champions if champions and random.random() < _SELF_PLAY else rivals) for _ in range(seats)
            ]
            game = random.choice([key for key in _GAMES if all(key in bot.games for bot in bots)])
            setup = _setup(game, seats, random.choice(_STACKS))
            reckless = {(seat, random.choice((0, 0, 1, 2, 3))) for seat in range(seats) if random.random() < _RECKLESS}
            builder.add(TrainingDeal(setup, shuffled(random), bots, random.randrange(seats), random, reckless))
    return builder.forest()


@cache
def _setup(game: str, seats: int, stack: int) -> Setup:
    stakes = Stakes()
    names = tuple(f"p{seat + 1}" for seat in range(seats))
    return Table.open(GAMES[game], stakes, names, (stack * stakes.big_blind,) * seats, button=seats - 1).setup()


class TrainingDeal:
    """The cards and the other players of one tree. Stacks must be equal, so that there is no side pot."""

    def __init__(
        self,
        setup: Setup,
        deck: Cards,
        bots: Sequence[Bot],
        seat: int,
        random: Random,
        reckless: Container[tuple[int, int]] = (),
    ) -> None:
        self._reckless = reckless  # seats and streets
        hand = Dealer(deck).advance(Hand.start(setup))
        self.start = hand.state
        self.seat = seat
        self.board = deck[-5:]
        self.holes = hand.holes
        self._bots = bots
        self._others = [other for other in range(len(bots)) if other != seat]
        self._theirs = sum(mask_of(hand.holes[other]) for other in self._others)
        self._samples = np.random.default_rng(random.getrandbits(64))
        self._rolls = self._samples.random((len(_BOARD_SIZES), len(bots), 8)).tolist()
        # Evenly spaced from the worst starting hand to the best, so that no deal is lucky in them.
        free = self._samples.permutation(np.flatnonzero((MASKS & (self._theirs | mask_of(self.board))) == 0))
        places = (np.arange(HOLDINGS_A_DEAL) + self._samples.random()) * len(free) / HOLDINGS_A_DEAL
        self.holdings = free[starting_rank()[free].argsort(kind="stable")][places.astype(int)]

    def advance(self, state: State) -> State:
        """To the open seat's next turn, or the end of the betting."""
        while state.actor != self.seat:
            if state.actor is not None:
                state = state.apply(Act(state.actor, self._choice(state, state.actor)))
            elif state.phase is Phase.BOARD and state.round.contested:
                state = state.apply(DealBoard(self.board[len(state.board) :][: state.cards_due]))
            else:
                break
        return state

    def _choice(self, state: State, seat: int) -> Action:
        """Every line uses the same dice, so that lines differ by the open seat's actions and not by luck."""
        rolls = self._rolls[state.street][seat]
        roll = rolls[state.round.full_bets % len(rolls)]
        view = View(state, seat, self.holes[seat])
        actions, odds = zip(*odds_of(self._bots[seat], view).items(), strict=True)
        action: Action = actions[bisect(list(accumulate(odds)), roll, hi=len(odds) - 1)]
        return view.raise_near(inf) if action.kind != "fold" and (seat, state.street) in self._reckless else action

    def shares(self, board: Cards, live: tuple[int, ...]) -> NDArray[np.float64]:
        """Each holding's share of a showdown. An all-in is paid by the real runout and a sample of others."""
        runouts = np.array([mask_of(self.board)])
        if to_come := 5 - len(board):
            deck = BIT[(BIT & (self._theirs | mask_of(board))) == 0]
            more = self._samples.permuted(np.tile(deck, (_RUNOUTS, 1)), axis=1)[:, :to_come].sum(axis=1)
            runouts = np.append(runouts, more | mask_of(board))
        own = MASKS[self.holdings]
        holes = np.append(own, [mask_of(self.holes[seat]) for seat in live if seat != self.seat])
        values = showdown_table(self.start.game.ranking, holes, runouts, 7)
        mine, theirs = np.split(values, [len(own)], axis=1)
        won = pot_share(mine, theirs.T[:, :, None])
        possible = (runouts[:, None] & own) == 0
        return np.asarray((won * possible).sum(axis=0) / possible.sum(axis=0))


class _Branch(NamedTuple):
    kind: int
    next: int
    banked: float = 0.0
    pot: float = 0.0
    showdown: int = 0


class ForestBuilder:
    def __init__(self) -> None:
        self._roots: list[int] = []
        self._full: list[bool] = []
        self._senses: list[NDArray[np.float64]] = []
        self._situations: list[list[float]] = []
        self._streets: list[int] = []
        self._branches: list[list[_Branch]] = []
        self._shares = [np.zeros(HOLDINGS_A_DEAL)]
        self._showdowns: dict[tuple[Cards, tuple[int, ...]], int] = {}
        self._walks, self._deals = 0.0, 0

    def add(self, deal: TrainingDeal) -> None:
        self._showdowns, self._deals = {}, self._deals + 1
        root = self._follow(deal, deal.start, CHECKS)
        if root.next == END:
            self._walks += root.banked
            return
        self._roots.append(root.next)
        self._full.append(len(deal.holes) >= _FULL_TABLE)
        self._senses.append(np.zeros((len(_BOARD_SIZES), len(SENSES), HOLDINGS_A_DEAL)))
        for street in set(self._streets[root.next :]):
            self._senses[-1][street] = senses(deal.board[: _BOARD_SIZES[street]])[deal.holdings].T

    def _follow(self, deal: TrainingDeal, state: State, kind: int) -> _Branch:
        if kind != FOLDS and (state := deal.advance(state)).actor is not None:
            return _Branch(kind, self._node(deal, state))
        big_blind = state.setup.rules.min_bet
        banked = (state.stacks[deal.seat] - state.setup.stacks[deal.seat]) / big_blind
        if kind == FOLDS or state.over:
            return _Branch(kind, END, banked)
        if (key := (state.board, state.live)) not in self._showdowns:
            self._showdowns[key] = len(self._shares)
            self._shares.append(deal.shares(*key))
        return _Branch(kind, END, banked, state.pot / big_blind, self._showdowns[key])

    def _node(self, deal: TrainingDeal, state: State) -> int:
        node, public = len(self._streets), Public(state, deal.seat)
        self._streets.append(state.street)
        self._situations.append(situation(public))
        self._branches.append([])
        actions = [Action.fold() if public.to_call else Action.call(), Action.call(), *sizes(public)]
        kinds = {"fold": FOLDS, "call": CALLS if public.to_call else CHECKS, "raise": RAISES}
        branches = {
            action: self._follow(
                deal, state if action.kind == "fold" else state.apply(Act(deal.seat, action)), kinds[action.kind]
            )
            for action in dict.fromkeys(actions)
        }
        self._branches[node] = [branches[action] for action in actions]
        return node

    def forest(self) -> Forest:
        kinds, nexts, banked, pots, showdowns = np.reshape(self._branches, (-1, 4, 5)).transpose(2, 0, 1)
        return Forest(
            np.array([*self._roots, len(self._streets)], np.int32),
            np.array(self._full, bool),
            np.array(self._senses, np.float32).reshape(-1, len(_BOARD_SIZES), len(SENSES), HOLDINGS_A_DEAL),
            np.array(self._situations, np.float32).reshape(-1, len(SITUATION)),
            np.array(self._streets, np.int32),
            kinds.astype(np.int32, "C"),
            nexts.astype(np.int32, "C"),
            banked.astype(np.float32, "C"),
            pots.astype(np.float32, "C"),
            showdowns.astype(np.int32, "C"),
            np.array(self._shares, np.float32),
            self._walks,
            self._deals,
        )
