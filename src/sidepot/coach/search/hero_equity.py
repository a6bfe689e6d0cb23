"""The hero's equity against ranges, from one point in a hand, real or in a rollout."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from sidepot.cards.card import Cards, mask_of
from sidepot.cards.evaluators.vector import BIT
from sidepot.cards.holdings import Masks, Weights
from sidepot.cards.showdown import BLOCKED, heads_up_results, showdown_table, showdown_values
from sidepot.kernels.jit import kernel
from sidepot.ranges import draw
from sidepot.ranges.weighted import HoldingRows, WeightedRange, dealt, masks_of, unseen_cards
from sidepot.rules import Game


class _Showdowns(NamedTuple):
    """The hero's showdown result against each holding of a range, on each runout."""

    scored: Weights  # 1 for a row that counts towards values, and that no card seen blocks
    guides: Weights  # the same for a row that guides later choices
    halves: NDArray[np.int8]  # by runout and row: the hero's halves of a pot, or BLOCKED
    shares: Weights  # by row, over all the runouts


class HeroEquity:
    """A runout is the rest of the board or, in draw, the hero's new cards."""

    def __init__(self, hole: Cards, board: Cards, seen: int, game: Game, runouts: Masks) -> None:
        """In draw, `hole` has only the cards that will be kept."""
        self.hole, self.board, self.seen = hole, board, seen
        self.game, self.runouts = game, runouts
        self.work = 0.0  # microseconds, roughly
        self._size = game.hole_cards + game.board_cards
        self._boards = np.zeros(1, np.int64) if game.draws else runouts | mask_of(board)
        self._own = showdown_values(game.ranking, runouts * game.draws | mask_of(hole), self._boards, self._size)
        self._showdowns: dict[HoldingRows, _Showdowns] = {}
        self._tallies: dict[tuple[WeightedRange, bool], tuple[Weights, Weights]] = {}

    @classmethod
    def of(cls, hole: Cards, board: Cards, seen: int, game: Game, most: int, random: Generator) -> "HeroEquity":
        """With every runout, if there are at most so many."""
        if not game.draws:
            return cls(hole, board, seen, game, _board_runouts(seen, 5 - len(board), most, random))
        # Every fourth in order of strength is a far better sample than as many at random.
        runouts = draw.replacements(game, hole, seen, 4 * most, random)
        return cls(hole, board, seen, game, runouts[random.integers(4) :: 4] if len(runouts) > 1 else runouts)

    @property
    def complete(self) -> bool:
        """Is every runout here?"""
        cards, count = int(self.runouts[0]).bit_count(), len(self.runouts)
        return not cards or (not self.game.draws and count == {1: 52 - self.seen.bit_count(), 2: 1081}.get(cards))

    def showdowns(self, rows: HoldingRows) -> _Showdowns:
        if (showdowns := self._showdowns.get(rows)) is None:
            values = showdown_table(self.game.ranking, rows.final, self._boards, self._size)
            halves, shares = heads_up_results(self._own, values, self.runouts, rows.taken)
            unblocked = (rows.taken & self.seen == 0) * 1.0
            scored, guides = (
                (unblocked, unblocked) if rows.guides is None else (unblocked * ~rows.guides, unblocked * rows.guides)
            )
            showdowns = self._showdowns[rows] = _Showdowns(scored, guides, halves, shares)
            self.work += 50 + values.size * (0.25 if self.game.hole_cards == 4 else 0.005)
        return showdowns

    def weights(self, hands: WeightedRange, guiding: bool = False) -> Weights:
        showdowns = self.showdowns(hands.rows)
        return hands.weights * (showdowns.guides if guiding else showdowns.scored)

    def against(self, hands: WeightedRange, guiding: bool = False) -> tuple[float, float]:
        """The range's weight, and that times the share of the pot won against it alone."""
        weights = self.weights(hands, guiding)
        return _sums(weights, self.showdowns(hands.rows).shares)

    def by_runout(self, hands: WeightedRange, guiding: bool = False) -> tuple[Weights, Weights]:
        """The same for each runout."""
        if (tally := self._tallies.get((hands, guiding))) is None:
            halves = self.showdowns(hands.rows).halves
            tally = self._tallies[hands, guiding] = _tally(halves, self.weights(hands, guiding).astype(np.float32))
            self.work += 10 + halves.size * 0.0005
        return tally

    def share(self, ranges: Iterable[WeightedRange], guiding: bool = False) -> float:
        """The hero's equity against these. Several are taken to be independent, as if they had no blockers."""
        first, *others = ranges
        if not others:
            weight, won = self.against(first, guiding)
        else:
            weight, won = np.prod([self.by_runout(hands, guiding) for hands in (first, *others)], axis=0).sum(axis=1)
        return won / weight if weight else 0.0


def _board_runouts(seen: int, cards: int, most: int, random: Generator) -> Masks:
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
def _tally(halves: NDArray[np.int8], weights: NDArray[np.float32]) -> tuple[Weights, Weights]:
    met, won = np.empty(len(halves)), np.empty(len(halves))
    for runout in range(len(halves)):
        possible = points = np.float32(0)
        for row in range(len(weights)):
            possible += weights[row] * np.float32(halves[runout, row] != BLOCKED)
            points += weights[row] * np.float32(max(halves[runout, row], np.int8(0)))
        met[runout], won[runout] = possible, points / 2
    return met, won


@kernel
def _sums(weights: Weights, shares: Weights) -> tuple[float, float]:
    total = won = 0.0
    for row in range(len(weights)):
        total += weights[row]
        won += weights[row] * shares[row]
    return total, won
