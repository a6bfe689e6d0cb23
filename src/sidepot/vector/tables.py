"""Thousands of tables, stepped at once."""

import copy
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from sidepot.cards.card import DECK
from sidepot.cards.deck import chance
from sidepot.cards.showdown import showdown_values
from sidepot.errors import IllegalError, InvalidError
from sidepot.hands.arguments import flag, listed, whole
from sidepot.kernels.threads import all_cores
from sidepot.rules import find_game
from sidepot.rules.view import World
from sidepot.vector import stepping
from sidepot.vector.bridge import GAMES, STAKES, Stack, as_dealt, rules_record
from sidepot.vector.encoding import Encoding, bets_in
from sidepot.vector.layout import NOT_OFFERED
from sidepot.vector.records import PLAYER, TABLE, Flags, Floats, Numbers

MAX_TABLES = 2**20
_LEAST_SHARE = 2048  # tables: waking a thread for fewer costs more than it saves


class Step(NamedTuple):
    """A row for each table. The arrays are the caller's to keep."""

    observation: Floats  # what the seat to act sees
    mask: Flags  # the actions that it may take
    seat: Numbers
    done: Flags  # the last action ended a hand, and the three above are of a new one
    rewards: Floats  # each seat's net in the hand that ended, in big blinds


class Tables:
    """Many tables of hold'em or Omaha. Each plays hand after hand, with the seats in PHH order.

    `stack` is in big blinds, and a pair is the least and the most to draw from. `stacks` gives each seat its own.
    `raises` are shares of the pot. With `observe=False` the observations have no columns.
    """

    def __init__(
        self,
        count: int,
        game: str = "nlhe",
        seats: int = 2,
        *,
        stack: Stack = 100,
        stacks: Sequence[Stack] | None = None,
        raises: Sequence[float] = (0.5, 1.0),
        seed: int | None = None,
        threads: int | None = None,
        observe: bool = True,
    ) -> None:
        count = whole("the number of tables", count, 1, MAX_TABLES)
        self._game = find_game(game)
        if self._game.key not in GAMES:
            raise InvalidError(f"Tables plays {', '.join(GAMES)}: for {self._game.key}, use sidepot.pettingzoo.env")
        self.seats = whole("seats", seats)
        self._encoding = Encoding(STAKES.rules(self._game), self.seats, raises)
        self.action_names = self._encoding.names
        if len(self.action_names) > stepping.MOST_ACTIONS:
            raise InvalidError(f"there can be {stepping.MOST_ACTIONS} actions at most: give fewer raises")
        self.observation_size = self._encoding.size if flag("observe", observe) else 0
        each = [stack] * self.seats if stacks is None else listed("stacks", stacks, self.seats)
        self._rules = rules_record(self._game, each)

        sharing = min(all_cores(), count // _LEAST_SHARE) if threads is None else whole("threads", threads, 1, 1024)
        ends = np.linspace(0, count, min(max(sharing, 1), count) + 1).astype(int).tolist()
        self._parts = [slice(start, end) for start, end in pairwise(ends)]
        self._tables, self._players = np.zeros(count, TABLE), np.zeros((count, self.seats), PLAYER)
        self._offers = np.zeros((count, len(self.action_names)), np.int64)
        self._allowed = np.zeros(count, np.int64)  # a bit for each action
        self._ready = False
        self._seed(seed)

    def __len__(self) -> int:
        return len(self._tables)

    def __repr__(self) -> str:
        return f"<Tables: {len(self):,} of {self._game.key}, with {self.seats} seats>"

    def __copy__(self) -> Self:
        """A shallow copy would share its tables with the original."""
        return copy.deepcopy(self)

    def reset(self, seed: int | None = None) -> Step:
        """Deals a new hand at every table. A seed starts the games again, as it would for new tables."""
        if seed is not None:
            self._seed(seed)
        return self._advance(None)

    def step(self, actions: ArrayLike) -> Step:
        """Takes an index into `action_names` for each table. If any is illegal, no table changes."""
        self._require_deal()
        numbers = self._numbers(actions)
        if (table := stepping.first_illegal(self._allowed, numbers)) >= 0:
            refusal = self._encoding.refusal(np.asarray(actions)[table], bets_in(self._offers[table].tolist()))
            raise IllegalError(f"table {table}: {refusal}")
        return self._advance(numbers)

    def random_actions(self) -> Numbers:
        """One of the legal actions at each table, all equally likely."""
        self._require_deal()
        actions = np.empty(len(self), np.int64)
        stepping.pick_at_random(self._allowed, len(self.action_names), self._picks, actions)
        self._picks += len(self)
        return actions

    def dealt(self, table: int) -> World:
        """The hand that this table is playing, as it stood at the deal, with every card that is to come."""
        self._require_deal()
        number = whole("the table", table, 0, len(self) - 1)
        return as_dealt(self._game, self._tables[number], self._players[number])

    def _seed(self, seed: int | None) -> None:
        random = chance(None if seed is None else whole("the seed", seed), "tables")
        self._picks = random.getrandbits(62)
        streams = np.random.default_rng(random.getrandbits(128))
        self._tables["random"] = streams.integers(2**64, size=len(self), dtype=np.uint64)
        self._tables["deck"] = DECK

    def _require_deal(self) -> None:
        if not self._ready:
            raise IllegalError("no hand has been dealt, or the last step was interrupted: call reset() first")

    def _numbers(self, actions: ArrayLike) -> Numbers:
        wanted = f"expected one action for each of the {len(self):,} tables"
        try:
            numbers = np.asarray(actions)
        except ValueError:
            raise InvalidError(f"{wanted}, in a flat list") from None
        if numbers.shape != (len(self),):
            raise InvalidError(f"{wanted}, and got the shape {numbers.shape}")
        if numbers.dtype.kind not in "iu":
            raise InvalidError(
                f"an action is a whole number, an index into action_names, and these are {numbers.dtype}"
            )
        return np.array(numbers, np.int64)  # a copy, which nobody can change between the check and the play

    def _advance(self, actions: Numbers | None) -> Step:
        count = len(self)
        step = Step(
            np.empty((count, self.observation_size), np.float32),
            np.empty((count, len(self.action_names)), np.bool_),
            np.empty(count, np.int64),
            np.zeros(count, np.bool_),
            np.zeros((count, self.seats), np.float32),
        )
        own, *others = self._parts
        self._ready = False
        shared = [_helpers(os.getpid(), len(others)).submit(self._advance_part, part, actions, step) for part in others]
        try:
            self._advance_part(own, actions, step)
        finally:  # or after Ctrl-C a thread could still be writing when the tables are reset
            for work in shared:
                work.result()
        self._ready = True
        return step

    def _advance_part(self, part: slice, actions: Numbers | None, step: Step) -> None:
        state = self._rules, self._tables[part], self._players[part]
        offers = self._offers[part]
        if actions is None:
            ended = np.arange(len(offers))
        else:
            stepping.play(*state, offers, actions[part], step.done[part])
            ended = np.flatnonzero(step.done[part])
            holes, boards = np.empty((2, len(ended) * self.seats), np.int64)
            shown = stepping.list_showdowns(*state, ended, holes, boards)
            size = self._game.hole_cards + self._game.board_cards
            values = showdown_values(self._game.ranking, holes[:shown], boards[:shown], size)
            stepping.pay(*state, ended, values, np.empty(self.seats, np.int64), step.rewards[part])
        stepping.deal_again(*state, ended)
        stepping.offer(*state, self._encoding.shares, offers, self._allowed[part], step.seat[part])
        np.not_equal(offers, NOT_OFFERED, out=step.mask[part])
        if self.observation_size:
            stepping.observe(*state, step.seat[part], step.observation[part])


@cache
def _helpers(process: int, threads: int) -> ThreadPoolExecutor:
    """Kept, since a step is too short to start threads for. A forked process lacks its parent's, and gets its own."""
    return ThreadPoolExecutor(threads, "sidepot-tables")
