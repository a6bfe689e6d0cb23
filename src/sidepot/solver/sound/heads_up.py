"""Sound play on a street that two players begin, by the quick solve."""

import threading
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np
from cachetools import LRUCache, cached
from propcache import cached_property

from sidepot.cards.card import Cards
from sidepot.cards.holdings import Weights
from sidepot.rules import Action
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.betting import Round
from sidepot.rules.sizing import ALL_IN, effective_stack, pot_after_call
from sidepot.solver.core.point import Point, same_menu
from sidepot.solver.core.rake import Rake
from sidepot.solver.core.sizes import COMMITTING, Size
from sidepot.solver.core.tree import Tree
from sidepot.solver.quick.street import SolvedStreet, StreetSolver

# Shares of the pot, by the number of cards on the board.
_BETS = {3: (0.33, 0.75), 4: (0.5, 1), 5: (0.33, 0.75, 1.5)}
_RAISE = {3: 0.6, 4: 0.75, 5: 0.75}
_LARGEST_SHOVE = {3: 2.5, 4: 3, 5: 6}
_LATER = (Size(0.75), Size(ALL_IN))
_WAGERS_AHEAD = 3  # bets and raises short of all-in
_KEPT = 48  # solves, of about a megabyte each


class _Place(NamedTuple):
    street: SolvedStreet
    node: int = 0


@dataclass(frozen=True, eq=False)
class HeadsUpPoint(Point):
    board: Cards
    _guide: _Place | None = field(default=None, repr=False)

    def _menu(self) -> list[Action]:
        round = self.round
        return [FOLD] * bool(round.to_call(self.seat)) + [CALL, *_wagers(round, len(self.board))]

    def _odds(self) -> Weights:
        street, node = self._place
        odds = np.nan_to_num(street.odds[street.tree.children(node)].T.astype(np.float64), nan=1)
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def _values(self) -> Weights:
        street, node = self._place
        tree, now = street.tree, street.tree.rounds[node]
        gains = street.values[now.queue[0], tree.children(node)].T.astype(np.float64) * tree.rounds[0].pot
        folding = -(now.pot - abs(now.bets[0] - now.bets[1])) / 2
        values = np.nan_to_num(gains - folding) / self.terms.big_blind
        return np.asarray(values * [action != FOLD for action in self.actions])

    def _after(self, nth: int, round: Round, ranges: Weights) -> Self:
        street, node = self._place
        return type(self)(self.terms, round, ranges, self.board, _Place(street, street.tree.children(node)[nth]))

    def _after_fold(self) -> Self:
        return type(self)(self.terms, self.round.play(FOLD), self.ranges, self.board)

    @cached_property
    def _place(self) -> _Place:
        if self._guide and self._fits(self._guide):
            return self._guide
        ranges = self.ranges[list(self.round.live)]
        return _Place(_solve(_two_seats(self.round), tuple(self.actions), self.board, ranges, self.terms.rake))

    def _fits(self, place: _Place) -> bool:
        tree = place.street.tree
        own, theirs = tree.rounds[place.node], [tree.actions[child] for child in tree.children(place.node)]
        return same_menu(self.round, self.actions, own, theirs)


def _wagers(round: Round, board_cards: int, sized: bool = True) -> list[Action]:
    shares = [*([_RAISE[board_cards]] if round.price else _BETS[board_cards])] * sized
    near = effective_stack(round) - round.price <= _LARGEST_SHOVE[board_cards] * pot_after_call(round)
    if near or round.rules.game.structure.limited:
        shares.append(ALL_IN)
    return COMMITTING.menu(round, shares)


def _two_seats(round: Round) -> Round:
    """The same betting without those who have folded, as the heads-up solver takes it."""
    live = round.live
    stacks, bets = (tuple([chips[seat] for seat in live]) for chips in (round.stacks, round.bets))
    active, queue = (tuple(map(live.index, seats)) for seats in (round.active, round.queue))
    faced = tuple([round.faced[seat] for seat in live])
    betting = round.price, round.counted, round.unit, round.full_bets
    return Round(round.rules, round.pot, stacks, bets, (0, 1), active, faced, queue, *betting)


def _key(root: Round, actions: tuple[Action, ...], board: Cards, ranges: Weights, rake: Rake) -> object:
    return root, actions, frozenset(board), ranges.tobytes(), rake


# A thread that asks for a solve under way waits for it.
@cached(LRUCache(_KEPT), _key, condition=threading.Condition())
def _solve(root: Round, actions: tuple[Action, ...], board: Cards, ranges: Weights, rake: Rake) -> SolvedStreet:
    def wagers(round: Round, _: int) -> list[Action]:
        if round is root:
            return [action for action in actions if action.kind == "raise"]
        ahead = round.full_bets - root.full_bets
        return _wagers(round, len(board), sized=ahead < _WAGERS_AHEAD) if ahead <= _WAGERS_AHEAD else []

    tree = Tree(root, [root.unit], wagers, rake=rake)
    return StreetSolver(tree, board, ranges, lambda *_: _LATER, rake, {}).solve()
