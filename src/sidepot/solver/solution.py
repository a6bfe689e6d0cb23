"""A solved spot, and the walk through it."""

from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import DECK, Cards, mask_of
from sidepot.cards.equity.by_holding import equity_by_holding
from sidepot.cards.equity.sweep import unblocked_weight
from sidepot.cards.holdings import HOLDINGS, MASKS, Weights
from sidepot.cards.ranges import Range
from sidepot.errors import InvalidError, quoted
from sidepot.rules import Action
from sidepot.solver.game import LaidOut
from sidepot.solver.lines import LineLike, Place, Step, name_of, steps_of
from sidepot.solver.sizes import PLAYERS
from sidepot.solver.spot import Spot
from sidepot.solver.tree import DEAL, FOLDED

Side = Literal["oop", "ip"]


@dataclass(frozen=True)
class Solution:
    ev_oop: float  # in chips. The two values share the starting pot
    ev_ip: float
    exploitability: float  # the mean of the two best responses' gains, in percent of the pot
    iterations: int
    seconds: float
    memory: int  # bytes in its arrays while it was being solved
    locked: bool
    _spot: Spot = field(repr=False)
    _game: LaidOut = field(repr=False)

    def at(self, line: LineLike = "") -> "Node":
        """The point after these actions and cards, such as `"check, bet 100, call, 2s"`."""
        return Node(Place.root(self._game), self._spot.ranges, ()).after(line)

    def save(self, path: str | PathLike[str]) -> None:
        from sidepot.solver.files import save_solution  # which is built on this

        save_solution(self, path)

    @staticmethod
    def load(path: str | PathLike[str], memory: float | None = None) -> "Solution":
        """`memory` is the most that it may take, in MB: by default, most of what is free."""
        from sidepot.solver.files import load_solution

        return load_solution(path, memory)


class Node:
    """One point in a solution. Arrays have a row for each of the 1,326 `HOLDINGS`, with NaN for those not dealt."""

    def __init__(
        self, place: Place, ranges: NDArray[np.float64], line: tuple[str, ...], entered: Weights | None = None
    ) -> None:
        self._place, self._ranges = place, ranges
        self._entered = ranges if entered is None else entered  # the ranges as this street began
        self.line = line

    @property
    def player(self) -> Side | None:
        """Who is to act, if anyone."""
        return ("oop", "ip", None)[min(self._place.kind, FOLDED)]

    @property
    def board(self) -> Cards:
        return self._place.cards

    @property
    def pot(self) -> int:
        """Includes the bets on the table."""
        return self._place.round.pot

    @property
    def stacks(self) -> tuple[int, ...]:
        return self._place.round.stacks

    @property
    def bets(self) -> tuple[int, ...]:
        return self._place.round.bets

    @property
    def actions(self) -> list[Action]:
        return self._place.actions

    @property
    def names(self) -> list[str]:
        """The actions in words, such as `"check"` and `"bet 100"`."""
        return [name_of(action, self._place.round) for action in self.actions]

    @property
    def cards(self) -> Cards:
        """Those that can come, where one is dealt next."""
        return tuple([card for card in DECK if card not in self.board]) if self._place.kind == DEAL else ()

    @cached_property
    def strategy(self) -> Weights:
        """The odds of each action."""
        place = self._place
        if self.player is None:
            return np.zeros((len(HOLDINGS), 0))
        odds = place.game.numbers(place.game.stores.strategy, place.board, place.node).T.astype(np.float64)
        odds += ~odds.any(axis=1, keepdims=True)  # only in a forged file. The kernels read it as even odds too
        return place.spread(place.kind, odds / odds.sum(axis=1, keepdims=True), np.nan)

    def range(self, player: Side) -> Weights:
        """Each holding's starting weight, times the odds that it plays this way. 0 for those not dealt."""
        return np.array(self._ranges[_side(player)])

    def presence(self, player: Side) -> Weights:
        """The chance that the player has each holding here, allowing for the cards that the other may hold."""
        side = _side(player)
        weights = self._ranges[side] * unblocked_weight(self._ranges[1 - side])
        return np.asarray(weights / (weights.sum() or 1))

    @property
    def frequencies(self) -> Weights:
        """How often each action is taken here, over the whole range."""
        return np.asarray(self.presence(self.player or "oop") @ np.nan_to_num(self.strategy))

    def equity(self, player: Side) -> Weights:
        """Against the other's range here, if the board were dealt out."""
        side = _side(player)
        if not self._ranges[1 - side].any():
            return np.full(len(HOLDINGS), np.nan)
        shares = equity_by_holding(Range(self._ranges[1 - side] / self._ranges[1 - side].max()), self.board)
        return self._place.spread(side, shares[self._place.holdings(side)], np.nan)

    def values(self, player: Side) -> Weights:
        """The chips that each holding can expect to gain from here on, so a fold is worth 0."""
        return self._values(_side(player), [self._place.node])[:, 0]

    @cached_property
    def action_values(self) -> Weights:
        """The same, for each action of the player to act."""
        if self.player is None:
            return np.zeros((len(HOLDINGS), 0))
        return self._values(self._place.kind, list(self._place.game.tree.children(self._place.node)))

    def after(self, line: LineLike) -> "Node":
        node = self
        for step in steps_of(line):
            node = node._after(node._place.read(step))
        return node

    def _after(self, step: Step) -> "Node":
        place, ranges = self._place, self._ranges.copy()
        if not isinstance(step, Action):
            return Node(place.after(step), ranges * (MASKS & mask_of([step]) == 0), (*self.line, str(step)))
        ranges[place.kind] *= np.nan_to_num(self.strategy[:, self.actions.index(step)])
        return Node(place.after(step), ranges, (*self.line, name_of(step, place.round)), self._entered)

    def _values(self, side: int, nodes: list[int]) -> Weights:
        place, against = self._place, self._ranges[1 - side]
        root, scale = place.game.tree.rounds[0], max(against.max(), 1e-25)  # a rare line must not round away
        entering = self._entered[1 - side][place.holdings(1 - side)] / scale
        rows = place.game.values_from(place.board, place.entry, side, entering)[nodes].T.astype(np.float64)
        met = unblocked_weight(against / scale)
        gains = place.spread(side, rows, np.nan) / np.where(met > 1e-4, met, np.nan)[:, None]
        return np.asarray(root.pot * (gains + 0.5) + root.stacks[side] - place.round.stacks[side])


def _side(player: str) -> int:
    if player not in PLAYERS:
        raise InvalidError(f'a player is "oop" or "ip", not {quoted(player)}')
    return PLAYERS.index(player)
