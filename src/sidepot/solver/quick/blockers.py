"""Blockers in the later betting.

The reduced game lets a hand meet every hand of the other range, even one that shares a card with it. Now and then its
play is frozen into a table of what each bucket gains from each other, and those impossible meetings are taken out.
"""

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.holdings import Masks
from sidepot.kernels.floats import filled, store
from sidepot.kernels.jit import kernel
from sidepot.solver.core.leaves import Floats, lanes_at
from sidepot.solver.core.tree import LANES
from sidepot.solver.quick.abstraction import Abstraction


class LaterBlockers:
    def __init__(self, masks: Masks, held: list[NDArray[np.intp]], cards: Abstraction) -> None:
        """`masks` are by hand, and `held` has the hands of each player's range."""
        self._held, self._cards = held, cards
        # By player: each hand of theirs, and the place in the other's range of each hand that shares a card with it.
        self._clashes = [np.argwhere(masks[:, None] & masks[other]).astype(np.int32) for other in held[::-1]]
        self._matchups: list[Floats] = []  # by player
        self._clash_gains: list[Floats] = []

    def freeze(self, matchups: Floats) -> None:
        """From the first player's gains by card, group, bucket, rival's bucket and lane. Earlier ones keep a half."""
        first = (self._matchups[0] + matchups) / 2 if self._matchups else matchups
        self._matchups = [first, np.ascontiguousarray(-first.swapaxes(2, 3))]
        self._clash_gains = [
            _gains_by_pair(self._cards, self._matchups[player], self._clashes[player], self._held[1 - player])
            for player in (0, 1)
        ]

    def correct(self, player: int, reach: Floats, rough: Floats, exact: Floats) -> None:
        """Moves the frozen play's gains from `rough`, over all the other's hands, to `exact`, less the clashes.

        All three are by group, hand and lane, and `reach` has only the hands of the other's range.
        """
        if self._matchups:
            _move_gains(self._cards, self._matchups[player], self._held[1 - player], reach, rough, exact)
            _take_out(self._clashes[player], self._clash_gains[player], reach, exact)


@kernel
def _gains_by_pair(cards: Abstraction, matchups: Floats, pairs: NDArray[np.int32], held: NDArray[np.intp]) -> Floats:
    """By group, pair and lane, summed over the next cards."""
    _, groups, count, _, _ = matchups.shape
    gains = np.zeros((groups, len(pairs), LANES), np.float32)
    for group in range(groups):
        sums = gains[group]
        for card in range(len(cards.counts)):
            buckets, table, times = cards.buckets[card], matchups[card, group], cards.counts[card]
            for pair in range(len(pairs)):
                own, rival = buckets[pairs[pair, 0]], buckets[held[pairs[pair, 1]]]
                if own < count and rival < count:
                    store(sums, pair * LANES, lanes_at(sums, pair) + lanes_at(table, own * count + rival) * times)
    return gains


@kernel
def _move_gains(
    cards: Abstraction, matchups: Floats, held: NDArray[np.intp], reach: Floats, rough: Floats, exact: Floats
) -> None:
    _, groups, count, _, _ = matchups.shape
    ranges, gains = np.empty((count + 1, LANES), np.float32), np.zeros((count + 1, LANES), np.float32)
    for group in range(groups):
        weights, sums = reach[group], exact[group]
        for card in range(len(cards.counts)):
            buckets, table = cards.buckets[card], matchups[card, group]
            ranges[:] = 0
            for place, hand in enumerate(held):
                store(ranges, buckets[hand] * LANES, lanes_at(ranges, buckets[hand]) + lanes_at(weights, place))
            for own in range(count):
                gain = filled(0, LANES)
                for rival in range(count):
                    gain += lanes_at(table, own * count + rival) * lanes_at(ranges, rival)
                store(gains, own * LANES, gain * cards.counts[card])
            for hand, bucket in enumerate(buckets):
                store(sums, hand * LANES, lanes_at(sums, hand) + lanes_at(gains, bucket))
        for hand in range(sums.shape[0]):
            store(rough[group], hand * LANES, lanes_at(rough[group], hand) - lanes_at(sums, hand))


@kernel
def _take_out(pairs: NDArray[np.int32], gains: Floats, reach: Floats, exact: Floats) -> None:
    for group in range(len(gains)):
        weights, sums, by_pair = reach[group], exact[group], gains[group]
        for pair in range(len(pairs)):
            hand, place = pairs[pair, 0], pairs[pair, 1]
            store(sums, hand * LANES, lanes_at(sums, hand) - lanes_at(by_pair, pair) * lanes_at(weights, place))
