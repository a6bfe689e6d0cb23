"""What each ending of a street is worth to each hand: exact equity, and what the reduced game adds to it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.equity.symmetry import Order, renamed_cards, renamed_holdings
from sidepot.cards.evaluators.vector import BIT
from sidepot.cards.holdings import HOLDINGS, MASKS, Weights
from sidepot.kernels.floats import filled, larger, store
from sidepot.kernels.jit import kernel
from sidepot.solver.core.boards import padded
from sidepot.solver.core.cfr import Pass
from sidepot.solver.core.leaves import Floats, aligned_zeros, lanes_at
from sidepot.solver.core.rake import Rake
from sidepot.solver.core.sizes import SizesAt
from sidepot.solver.core.tree import FOLDED, KIND, LANES, SHOWDOWN, Tree, payoff
from sidepot.solver.quick.abstraction import rivers_after, turns_after
from sidepot.solver.quick.blockers import LaterBlockers
from sidepot.solver.quick.later_betting import STAKE
from sidepot.solver.quick.lookahead import Lookahead
from sidepot.solver.quick.matrix import multiply
from sidepot.solver.quick.runouts import Runouts

_CLASHES = 95  # the most hands that share a card with any one
_ANY_HAND = 0.03  # the share of a range that the buckets keep for hands outside it


class LeafValues:
    """Nothing large is allocated until `prepare`, so `memory` can be asked first."""

    def __init__(self, tree: Tree, board: int, orders: Sequence[Order], sizes: SizesAt, rake: Rake) -> None:
        """`orders` are the renamings of the suits that change nothing."""
        self._board, self._street = board, board.bit_count() - 3
        self.hands = np.flatnonzero(MASKS & board == 0)
        self._cards = HOLDINGS[self.hands]
        self._twins = np.array([np.searchsorted(self.hands, renamed_holdings(order)[self.hands]) for order in orders])
        unseen = np.flatnonzero(BIT & board == 0)
        firsts = np.min([renamed_cards(order)[unseen] for order in orders], axis=0)
        self._next_cards, counts = np.unique(firsts, return_counts=True)
        self._counts = counts.astype(np.float32)

        kinds, rounds = tree.flat.nodes[:, KIND], tree.rounds
        called = sorted(np.flatnonzero(kinds == SHOWDOWN).tolist(), key=lambda leaf: rounds[leaf].pot)
        going_on = [leaf for leaf in called if rounds[leaf].contested and self._street < 2]
        shown = _in_groups(going_on + [leaf for leaf in called if leaf not in going_on])
        self._leaves = np.concatenate([shown, _in_groups(np.flatnonzero(kinds == FOLDED).tolist())])
        self._shown, self._going_on = len(shown), padded(len(going_on)) // LANES
        payoffs = [
            [payoff(rounds[leaf], rounds[leaf].live, rake, rounds[0].pot) for leaf in group] for group in self._leaves
        ]
        self._payoffs = np.array(payoffs, np.float32).transpose(0, 2, 1).copy()
        self._bet_later = np.isin(self._leaves, going_on).astype(np.float32)  # an all-in may fill a group's lanes
        lines = [rounds[leaf] for leaf in self._leaves[: self._going_on].ravel()]
        self._lookahead = Lookahead(self._street, lines, sizes, rake, rounds[0].pot) if lines else None

    def memory(self) -> int:
        """Bytes, at the most."""
        later = self._lookahead.memory(len(self._next_cards)) if self._lookahead else 0
        clashes = 2 * 2 * _CLASHES * LANES * self._going_on
        return later + 4 * len(self.hands) * (8 * len(self.hands) + 3 * self._leaves.size + clashes)

    def prepare(self, ranges: Weights) -> None:
        """`ranges` are by player and hand."""
        blurred = (1 - _ANY_HAND) * ranges / ranges.sum(axis=1, keepdims=True) + _ANY_HAND / len(self.hands)
        runouts = Runouts.of(self._board, self.hands, blurred.mean(axis=0))
        edges = np.pad(runouts.edges(self.hands), ((0, -len(self.hands) % LANES), (0, 0)))
        self._held = [np.flatnonzero(weights) for weights in ranges]
        self._edges = [np.ascontiguousarray(edges[:, held]) for held in self._held]
        shape = len(self._leaves), len(edges), LANES
        self._reach, self._values, self._exact = (aligned_zeros(int(np.prod(shape))).reshape(shape) for _ in range(3))
        if self._lookahead:
            next_cards = self._next_cards, self._counts
            cards = rivers_after(runouts, *next_cards) if self._street else turns_after(runouts, *next_cards, blurred)
            self._lookahead.allocate(cards)
            self._blockers = LaterBlockers(MASKS[self.hands], self._held, cards)

    def update_blockers(self) -> None:
        if self._lookahead:
            self._blockers.freeze(self._lookahead.matchups())

    def fill(self, reach: Floats, values: Floats, how: Pass) -> None:
        """Sets the leaves' rows of `values`, from the other player's `reach`. Both are by node and hand."""
        held = self._held[1 - how.player]
        _to_lanes(self._leaves, held, reach, self._reach)
        self._values[:] = self._exact[:] = 0
        if self._lookahead:
            self._lookahead.add_values(held, self._reach, self._values, how)
            self._blockers.correct(how.player, self._reach, self._values, self._exact)
            self._values *= self._bet_later[:, None]
            self._exact *= self._bet_later[:, None]
        edges, next_cards = self._edges[1 - how.player], int(self._counts.sum())
        for group, leaves in enumerate(self._leaves):
            _value_group(
                self._cards,
                self._twins,
                held,
                edges if group < self._shown else edges[:0],
                self._payoffs[group, [how.player, STAKE]],
                next_cards,
                self._reach[group],
                self._exact[group],
                self._values[group],
            )
            values[leaves] = self._values[group, : len(self.hands)].T

    def alike(self, numbers: Weights) -> Weights:
        """From numbers by holding, with the very same ones for holdings that differ only by a swap of suits."""
        rows = np.arange(len(HOLDINGS))
        rows[self.hands] = self.hands[self._twins.min(axis=0)]
        return numbers[..., rows]


def _in_groups(leaves: list[int]) -> NDArray[np.intp]:
    """The last leaf fills its group."""
    return np.array(leaves + leaves[-1:] * (-len(leaves) % LANES), np.intp).reshape(-1, LANES)


@kernel
def _to_lanes(leaves: NDArray[np.intp], held: NDArray[np.intp], reach: Floats, lanes: Floats) -> None:
    for group in range(len(leaves)):
        for lane, leaf in enumerate(leaves[group]):
            for place, hand in enumerate(held):
                lanes[group, place, lane] = reach[leaf, hand]


@kernel
def _value_group(
    cards: NDArray[np.uint8],
    twins: NDArray[np.intp],
    held: NDArray[np.intp],
    edges: Floats,
    payoffs: Floats,
    next_cards: int,
    reach: Floats,
    exact: Floats,
    values: Floats,
) -> None:
    """Sets the whole values. The later betting's gains come summed over the next cards, in two parts.

    `exact` is over the hands that each can meet, and `values` is over the whole range.
    """
    by_card, own = np.zeros((52, LANES), np.float32), np.zeros(values.shape, np.float32)
    leads, later = np.zeros(values.shape, np.float32), values.copy()
    total = filled(0, LANES)
    for place, hand in enumerate(held):
        weight = lanes_at(reach, place)
        total += weight
        store(own, hand * LANES, weight)
        for card in (cards[hand, 0], cards[hand, 1]):
            store(by_card, card * LANES, lanes_at(by_card, card) + weight)
    multiply(edges, reach, 0, leads, 0)

    for hand in range(len(cards)):
        # Hands that differ only by a swap of suits get the very same numbers, or rounding would drive them apart.
        first, rough, gained = hand, filled(0, LANES), filled(0, LANES)
        for order in range(len(twins)):
            first = min(first, twins[order, hand])
            rough += lanes_at(later, twins[order, hand])
            gained += lanes_at(exact, twins[order, hand])
        blocked = lanes_at(by_card, cards[hand, 0]) + lanes_at(by_card, cards[hand, 1])
        met = larger(total - blocked + lanes_at(own, hand), 0)
        gained = gained / (next_cards - 4) + rough * met / (total * (next_cards - 4) + blocked + 1e-30)
        value = met * lanes_at(payoffs, 0) + lanes_at(leads, hand) * lanes_at(payoffs, 1) + gained / len(twins)
        store(values, hand * LANES, value if first == hand else lanes_at(values, first))
