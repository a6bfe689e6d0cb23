"""What the viewer knows at one point, real or imagined, and how the hand stands against ranges from there."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from sidepot.cards.card import Cards, mask_of
from sidepot.cards.evaluator import BIT
from sidepot.cards.holdings import Masks, Weights
from sidepot.cards.jit import kernel
from sidepot.coach import drawing
from sidepot.coach.hands import Hands, Rows, dealt, masks_of, unseen_cards
from sidepot.coach.showdown import Values, values_of

_BLOCKED = -1


class _Lens(NamedTuple):
    """Some rows, as seen from here."""

    scored: Weights  # 1 for a row that counts towards values, and that clashes with no card seen
    guides: Weights  # the same for a row that guides later choices
    halves: NDArray[np.int8]  # by future and row: the viewer's halves of a pot, or _BLOCKED
    shares: Weights  # by row, over all the futures


class Sight:
    """A future is the rest of the board or, in draw, the viewer's new cards."""

    def __init__(self, hole: Cards, board: Cards, seen: int, size: int, futures: Masks) -> None:
        """`size` is the number of cards in a hand, and `hole` has only those that will be kept."""
        self.hole, self.board, self.seen, self.size, self.futures = hole, board, seen, size, futures
        self.work = 0.0  # microseconds, roughly
        self._boards = np.zeros(1, np.int64) if size == 5 else futures | mask_of(board)
        self._own = values_of(futures * (size == 5) | mask_of(hole), self._boards, size)
        self._lenses: dict[Rows, _Lens] = {}
        self._tallies: dict[tuple[Hands, bool], tuple[Weights, Weights]] = {}

    @classmethod
    def of(cls, hole: Cards, board: Cards, seen: int, size: int, most: int, random: Generator) -> "Sight":
        """With every future, if there are at most so many."""
        if size < 5:
            return cls(hole, board, seen, size, _runouts(seen, 5 - len(board), most, random))
        # Every fourth in order of strength is a far better sample than as many at random.
        futures = drawing.replacements(hole, seen, 4 * most, random)
        return cls(hole, board, seen, size, futures[random.integers(4) :: 4] if len(futures) > 1 else futures)

    @property
    def complete(self) -> bool:
        """Is every future here?"""
        cards, count = int(self.futures[0]).bit_count(), len(self.futures)
        return not cards or (self.size < 5 and count == {1: 52 - self.seen.bit_count(), 2: 1081}.get(cards))

    def lens(self, rows: Rows) -> _Lens:
        if (lens := self._lenses.get(rows)) is None:
            values = values_of(rows.final, self._boards[:, None], self.size)
            halves, shares = _compare(self._own, values, self.futures, rows.taken)
            clear = (rows.taken & self.seen == 0) * 1.0
            both = (clear, clear) if rows.guides is None else (clear * ~rows.guides, clear * rows.guides)
            lens = self._lenses[rows] = _Lens(*both, halves, shares)
            self.work += 50 + values.size * (0.25 if self.size == 4 else 0.005)
        return lens

    def weights(self, hands: Hands, guiding: bool = False) -> Weights:
        lens = self.lens(hands.rows)
        return hands.weights * (lens.guides if guiding else lens.scored)

    def against(self, hands: Hands, guiding: bool = False) -> tuple[float, float]:
        """The range's weight, and that times the share of the pot won against it alone."""
        weights = self.weights(hands, guiding)
        return _sums(weights, self.lens(hands.rows).shares)

    def by_future(self, hands: Hands, guiding: bool = False) -> tuple[Weights, Weights]:
        """The same for each future."""
        if (tally := self._tallies.get((hands, guiding))) is None:
            halves = self.lens(hands.rows).halves
            tally = self._tallies[hands, guiding] = _tally(halves, self.weights(hands, guiding).astype(np.float32))
            self.work += 10 + halves.size * 0.0005
        return tally

    def share(self, ranges: Iterable[Hands], guiding: bool = False) -> float:
        """Of a pot that these contest. Several are taken to be independent, as if they could hold the same card."""
        first, *others = ranges
        if not others:
            weight, won = self.against(first, guiding)
        else:
            weight, won = np.prod([self.by_future(hands, guiding) for hands in (first, *others)], axis=0).sum(axis=1)
        return won / weight if weight else 0.0


def _runouts(seen: int, cards: int, most: int, random: Generator) -> Masks:
    deck = BIT[unseen_cards(seen)]
    if cards < 2:
        return deck if cards else np.zeros(1, np.int64)
    if cards > 2:
        return masks_of(dealt(seen, most, cards, random))
    if most >= len(deck) * (len(deck) - 1) // 2:
        turns, rivers = np.triu_indices(len(deck), 1)
        return np.asarray(deck[turns] | deck[rivers])
    # Every card comes equally often.
    deck = random.permutation(deck)
    return np.concatenate([deck | np.roll(deck, gap + 1) for gap in range(min(-(-most // len(deck)), 20))])


@kernel
def _compare(own: Values, values: Values, futures: Masks, taken: Masks) -> tuple[NDArray[np.int8], Weights]:
    """`values` has a line for each future, or one for all."""
    halves = np.empty((len(futures), len(taken)), np.int8)
    won, met = np.zeros(len(taken), np.int32), np.zeros(len(taken), np.int32)
    for future in range(len(futures)):
        theirs, mine, cards = values[future if len(values) > 1 else 0], own[future], futures[future]
        for row in range(len(taken)):
            possible = np.int32(taken[row] & cards == 0)
            points = possible * (np.int32(mine > theirs[row]) + np.int32(mine >= theirs[row]))
            halves[future, row] = points + (1 - possible) * _BLOCKED
            won[row] += points
            met[row] += possible
    shares = np.empty(len(taken))
    for row in range(len(taken)):
        shares[row] = won[row] / (2 * max(met[row], 1))
    return halves, shares


@kernel
def _tally(halves: NDArray[np.int8], weights: NDArray[np.float32]) -> tuple[Weights, Weights]:
    met, won = np.empty(len(halves)), np.empty(len(halves))
    for future in range(len(halves)):
        possible = points = np.float32(0)
        for row in range(len(weights)):
            possible += weights[row] * np.float32(halves[future, row] != _BLOCKED)
            points += weights[row] * np.float32(max(halves[future, row], np.int8(0)))
        met[future], won[future] = possible, points / 2
    return met, won


@kernel
def _sums(weights: Weights, shares: Weights) -> tuple[float, float]:
    total = won = 0.0
    for row in range(len(weights)):
        total += weights[row]
        won += weights[row] * shares[row]
    return total, won
