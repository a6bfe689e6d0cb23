"""A board's holdings in buckets, which the solver takes for its 169 hands, and how those fare on every runout.

On the river a bucket is a rank. Before it, holdings are clustered by their strength now and their chances of ending
strong, which keeps draws apart. Holdings block each other by their ranks. Suits block only in that a holding which
shares a card with all that would beat it ranks with the nuts.
"""

import threading
from itertools import combinations
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from sidepot.cards.card import Cards
from sidepot.cards.evaluators.vector import BIT
from sidepot.cards.holdings import HIGH_RANK, HOLDINGS, LOW_RANK, MASKS, Weights
from sidepot.solver.core.leaves import Floats
from sidepot.solver.multiway.matchups import HANDS, KINDS, Matchups, padded
from sidepot.solver.multiway.realisation import TRAITS
from sidepot.solver.multiway.showdowns import TOP_SHARES, count_showdowns, rank_holdings
from sidepot.solver.quick.clustering import k_means
from sidepot.solver.quick.suits import standard_suits

_CLUSTERS = 128  # on a flop or a turn
_MOST_BLOCKED = 0.95  # of a bucket, so that a range always has some left
_KEPT = 24  # boards, of about a megabyte each
# Places in TOP_SHARES.
_FINAL_TRAITS, _PRESENT_TRAITS = [1, 2, 3, 4, 5, 6, 8], [2, 3, 5, 6, 8]
_VERY_STRONG, _STRONG, _GOOD = 2, 4, 5


class Buckets(NamedTuple):
    of_holding: NDArray[np.intp]  # 0 for those that the board rules out
    possible: NDArray[np.bool_]  # by holding
    matchups: Matchups
    traits: Weights  # by trait and bucket

    @property
    def sizes(self) -> Weights:
        return self.matchups.combos[:HANDS].astype(np.float64)

    def means(self, by_holding: Weights) -> Weights:
        """By bucket. They are summed from the least up, so that renaming the suits changes no digit."""
        numbers, buckets = by_holding[self.possible], self.of_holding[self.possible]
        order = np.argsort(numbers)
        return np.asarray(np.bincount(buckets[order], numbers[order], HANDS) / np.maximum(self.sizes, 1))


class _Showdowns(NamedTuple):
    """Chances, by one's own bucket first and by the rival's last."""

    equities: Weights
    ties: Weights
    by_kind: Weights
    kinds: Weights


def buckets_on(board: Cards) -> Buckets:
    mask, _, rows = standard_suits(board, np.zeros((0, len(MASKS))))
    buckets = _buckets(mask)
    return buckets._replace(of_holding=buckets.of_holding[rows], possible=buckets.possible[rows])


@cached(LRUCache(_KEPT), condition=threading.Condition())
def _buckets(board: int) -> Buckets:
    cards, possible = board.bit_count(), MASKS & board == 0
    places, levels, _ = rank_holdings(np.array([board]), cards)
    if cards == 5:
        of_holding = _numbered(np.maximum(places[0], places.max() - HANDS + 1), possible)
        return Buckets(of_holding, possible, _matchups(of_holding, possible, _on_river()), np.zeros((TRAITS, HANDS)))

    runouts = np.array([board + sum(some) for some in combinations(BIT[BIT & board == 0].tolist(), 5 - cards)])
    final_places, final_levels, counts = rank_holdings(runouts, 5)
    # By top share and holding: whether it is within that share now, and its chance of ending there.
    present = (levels[0] <= np.arange(len(TOP_SHARES))[:, None]).astype(float)
    final = counts.T.cumsum(axis=0)[:-1] / np.maximum(counts.sum(axis=1), 1)
    standing = places[0] / places.max()
    features = np.vstack([final, 0.25 * present, 4 * standing**2, 10 * (standing == 1)]).astype(np.float32)
    clusters = np.zeros(len(MASKS), np.intp)
    stakes = (0.1 + final[_GOOD]).astype(np.float32)  # strong holdings play the largest pots
    clusters[possible] = k_means(features[:, possible].copy(), stakes[possible], _CLUSTERS)
    of_holding = _numbered(clusters, possible)
    showdowns = _over_runouts(*count_showdowns(final_places, final_levels, of_holding))
    buckets = Buckets(of_holding, possible, _matchups(of_holding, possible, showdowns), np.zeros(0))
    return buckets._replace(traits=np.array([buckets.means(trait) for trait in _traits(present, final)]))


def _numbered(labels: NDArray[np.integer], possible: NDArray[np.bool_]) -> NDArray[np.intp]:
    numbers = np.zeros(len(labels), np.intp)
    numbers[possible] = np.unique(labels[possible], return_inverse=True)[1]
    return numbers


def _traits(present: Weights, final: Weights) -> Weights:
    """By trait and holding. The last three tell of draws: to the nuts, to a strong hand, and to anything."""
    draws = final[_VERY_STRONG] * (1 - present[_STRONG]), final[_STRONG] * (1 - present[_GOOD])
    doubt = 4 * (final * (1 - final)).mean(axis=0)
    return np.vstack([np.ones(len(MASKS)), final[_FINAL_TRAITS], present[_PRESENT_TRAITS], *draws, doubt])


def _over_runouts(wins: Floats, meetings: Floats, ties: Floats, kinds: Floats) -> _Showdowns:
    met = np.maximum(meetings.sum(axis=1, dtype=float), 1)
    by_kind = np.where(meetings > 0, wins / np.maximum(meetings, 1), 1)
    chances = kinds / np.maximum(kinds.sum(axis=1, keepdims=True, dtype=float), 1)
    return _Showdowns(wins.sum(axis=1) / met, ties / met, by_kind, chances)


def _on_river() -> _Showdowns:
    """Here the kinds are lots drawn to settle ties. At Gauss's points, they split a pot exactly among up to 12."""
    lots, chances = np.polynomial.legendre.leggauss(KINDS)
    beats, ties = np.tri(HANDS, k=-1), np.eye(HANDS)
    by_kind = beats[:, None] + ties[:, None] * (lots[:, None] + 1) / 2
    return _Showdowns(beats + ties / 2, ties, by_kind, np.tile(chances / 2, (HANDS, 1)))


def _matchups(of_holding: NDArray[np.intp], possible: NDArray[np.bool_], showdowns: _Showdowns) -> Matchups:
    sizes, cards = np.bincount(of_holding[possible], minlength=HANDS).astype(float), np.zeros((HANDS, 13))
    for rank in HIGH_RANK, LOW_RANK:
        np.add.at(cards, (of_holding[possible], rank[possible]), 1)
    unseen = np.bincount(np.unique(HOLDINGS[possible]) % 13, minlength=13)
    ranks, with_card = cards / np.maximum(sizes, 1)[:, None], cards / np.maximum(unseen, 1)
    # By bucket and rival's. A holding's twin is blocked by both of its cards, and so is counted back in.
    whole, blocked = np.maximum(sizes + np.eye(HANDS), 1), np.einsum("ar,br->ab", ranks, with_card)
    kept = _MOST_BLOCKED / np.maximum((blocked / whole).max(axis=1, keepdims=True), _MOST_BLOCKED)
    meetings = (whole - kept * blocked) * (sizes > 0)
    wins, ties = showdowns.equities * meetings, showdowns.ties * meetings
    tables = sizes, kept * ranks, with_card, wins, ties, showdowns.by_kind * meetings[:, None], showdowns.kinds
    return Matchups(*(padded(table.T) for table in tables))
