"""Plays the reduced game after a street, and learns it as the street is solved.

It tells what the later betting adds to a hand's value, over checking down: the street adds its exact equity.
Arrays have a vector lane for each line of the street, eight lines to a group.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.kernels.floats import filled, store
from sidepot.kernels.jit import inline, kernel
from sidepot.rules.betting import Round
from sidepot.solver.core.cfr import FOLLOW, Pass
from sidepot.solver.core.leaves import Floats, aligned_zeros, lanes_at
from sidepot.solver.core.rake import Rake
from sidepot.solver.core.sizes import SizesAt
from sidepot.solver.core.street import SOURCE, ascend, descend, fill_row
from sidepot.solver.core.tree import COUNT, FOLDED, KIND, LANES, SHOWDOWN
from sidepot.solver.quick.abstraction import BUCKETS, CLASSES, Abstraction
from sidepot.solver.quick.later_betting import STAKE, LaterStreet, later_street
from sidepot.solver.quick.matchups import river_matchups, turn_matchups
from sidepot.solver.quick.matrix import multiply
from sidepot.solver.quick.runouts import LEVELS

_TURN_WIDTH, _RIVER_WIDTH = BUCKETS * LANES, LEVELS * LANES
_MATCHUP_COPIES = 5  # one for each player, and three while they are being replaced


class _Work(NamedTuple):
    turn_regrets: Floats  # by group and turn
    river_regrets: Floats  # by group of river lines, next card and class
    turn_rows: Floats  # by node
    river_rows: Floats
    by_class: Floats  # the other player's range by class and level, and then one's own values
    checked_down: Floats  # by bucket or level
    leads: Floats  # by bucket


class Lookahead:
    def __init__(self, street: int, lines: Sequence[Round], sizes: SizesAt, rake: Rake, unit: int) -> None:
        """`street` is the one being solved, and `lines` are where it ends with betting to come, in whole groups."""
        self._from_flop = street == 0
        self._turn, ends = later_street(street + 1, lines, sizes, rake, unit)
        self._river = later_street(2, ends, sizes, rake, unit)[0] if self._from_flop else self._turn

    def memory(self, cards: int) -> int:
        matchups = cards * len(self._turn.payoffs) * (BUCKETS if self._from_flop else LEVELS) ** 2 * LANES
        return 4 * (sum(int(np.prod(shape)) for shape in self._shapes(cards)) + _MATCHUP_COPIES * matchups)

    def allocate(self, cards: Abstraction) -> None:
        self._cards = cards
        shapes = self._shapes(len(cards.counts))
        self._work = _Work(*(aligned_zeros(int(np.prod(shape))).reshape(shape) for shape in shapes))

    def add_values(self, held: NDArray[np.intp], reach: Floats, values: Floats, how: Pass) -> None:
        """Adds up each hand's gains over the next cards. `reach` and `values` are by group, hand and lane.

        `held` has the hands of the other player's range, and `reach` has only those.
        """
        if self._from_flop:
            _walk_turns(self._cards, self._turn, self._river, self._work, held, reach, values, how)
        else:
            _walk_rivers(self._cards, self._river, self._work, held, reach, values, how)

    def matchups(self) -> Floats:
        """The first player's gains as the game is played now: by next card, group, bucket, rival's bucket and lane."""
        if self._from_flop:
            return turn_matchups(
                self._cards, self._turn, self._river, self._work.turn_regrets, self._work.river_regrets
            )
        return river_matchups(self._river, self._work.river_regrets, len(self._cards.counts))

    def _shapes(self, cards: int) -> list[tuple[int, ...]]:
        turn, river = self._turn, self._river
        turns, classes = (cards, CLASSES) if self._from_flop else (0, 1)
        return [
            (len(turn.payoffs) * turns, int(turn.nodes[:, COUNT].sum()) * _TURN_WIDTH),
            (len(river.payoffs) * cards * classes, int(river.nodes[:, COUNT].sum()) * _RIVER_WIDTH),
            (len(turn.nodes), _TURN_WIDTH + LANES),
            (len(river.nodes), _RIVER_WIDTH + LANES),
            (CLASSES, _RIVER_WIDTH),
            (1, max(_TURN_WIDTH, _RIVER_WIDTH)),
            (1, _TURN_WIDTH),
        ]


@kernel
def _walk_turns(
    cards: Abstraction,
    turn: LaterStreet,
    river: LaterStreet,
    work: _Work,
    held: NDArray[np.intp],
    reach: Floats,
    values: Floats,
    how: Pass,
) -> None:
    rows, endings = work.turn_rows, len(river.payoffs) // len(turn.payoffs)
    for card in range(len(cards.counts)):
        for group in range(len(turn.payoffs)):
            regrets, payoffs = work.turn_regrets[card * len(turn.payoffs) + group], turn.payoffs[group]
            _gather(cards.buckets[card], held, reach[group], rows, _TURN_WIDTH)
            multiply(cards.edges[card, how.player], rows, 0, work.checked_down, 0)
            descend(turn.nodes, regrets, regrets, rows, 0, _TURN_WIDTH, _following(how))
            river_group = group * endings
            for node in range(len(turn.nodes)):
                kind, source = turn.nodes[node, KIND], turn.nodes[node, SOURCE + how.player]
                if kind == FOLDED:
                    _fill_buckets(rows, node, BUCKETS, _sum(rows, source, BUCKETS) * _sure(payoffs, node, how))
                elif kind == SHOWDOWN:
                    sure = _sum(rows, source, BUCKETS) * _sure(payoffs, node, how)
                    if river.contested[river_group]:
                        _walk_classes(cards, river, work, card, river_group, source, how)
                        stake = filled(1, LANES)
                    else:
                        multiply(cards.edges[card, how.player], rows, source * (BUCKETS + 1), work.leads, 0)
                        stake = _stake(payoffs, node)
                    for bucket in range(BUCKETS):
                        store(
                            rows, (node * (BUCKETS + 1) + bucket) * LANES, lanes_at(work.leads, bucket) * stake + sure
                        )
                    river_group += 1
            ascend(turn.nodes, regrets, rows, 0, _TURN_WIDTH, how)
            _share_out(cards, card, rows, BUCKETS, work.checked_down, _stake(payoffs, 0), values[group])


@inline
def _walk_classes(
    cards: Abstraction, river: LaterStreet, work: _Work, card: int, group: int, source: int, how: Pass
) -> None:
    """From a range on the turn, in that row, to the values of its buckets in `work.leads`."""
    multiply(cards.arrivals[card, 1 - how.player], work.turn_rows, source * (BUCKETS + 1), work.by_class, 0)
    for number in range(CLASSES):
        for level in range(LEVELS):
            store(work.river_rows, level * LANES, lanes_at(work.by_class, number * LEVELS + level))
        regrets = work.river_regrets[(card * len(river.payoffs) + group) * CLASSES + number]
        _play_river(river, group, regrets, work.river_rows, how)
        for level in range(LEVELS):
            store(work.by_class, (number * LEVELS + level) * LANES, lanes_at(work.river_rows, level))
    multiply(cards.outcomes[card, how.player], work.by_class, 0, work.leads, 0)


@kernel
def _walk_rivers(
    cards: Abstraction,
    river: LaterStreet,
    work: _Work,
    held: NDArray[np.intp],
    reach: Floats,
    values: Floats,
    how: Pass,
) -> None:
    rows = work.river_rows
    for card in range(len(cards.counts)):
        for group in range(len(river.payoffs)):
            _gather(cards.buckets[card], held, reach[group], rows, _RIVER_WIDTH)
            _showdown(rows, 0, work.checked_down, 0, filled(1, LANES), filled(0, LANES))
            _play_river(river, group, work.river_regrets[card * len(river.payoffs) + group], rows, how)
            _share_out(cards, card, rows, LEVELS, work.checked_down, _stake(river.payoffs[group], 0), values[group])


@kernel
def _play_river(river: LaterStreet, group: int, regrets: Floats, rows: Floats, how: Pass) -> None:
    """From the other player's range by level, in the first row, to one's own values there."""
    payoffs = river.payoffs[group]
    descend(river.nodes, regrets, regrets, rows, 0, _RIVER_WIDTH, _following(how))
    for node in range(len(river.nodes)):
        kind, source = river.nodes[node, KIND], river.nodes[node, SOURCE + how.player]
        if kind == FOLDED:
            _fill_buckets(rows, node, LEVELS, _sum(rows, source, LEVELS) * _sure(payoffs, node, how))
        elif kind == SHOWDOWN:
            _showdown(rows, source, rows, node, _stake(payoffs, node), _sure(payoffs, node, how))
    ascend(river.nodes, regrets, rows, 0, _RIVER_WIDTH, how)


@inline
def _showdown(rows: Floats, source: int, target: Floats, node: int, stake: Any, sure: Any) -> None:
    total = _sum(rows, source, LEVELS)
    value = total * (sure - stake)  # for a hand that loses to everything
    for level in range(LEVELS):
        tied = lanes_at(rows, source * (LEVELS + 1) + level) * stake
        store(target, (node * (LEVELS + 1) + level) * LANES, value + tied)
        value = value + (tied + tied)


@inline
def _gather(buckets: NDArray[np.uint8], held: NDArray[np.intp], reach: Floats, rows: Floats, width: int) -> None:
    """Sums a range by bucket, into the first row."""
    fill_row(rows, 0, width + LANES, 0)
    for place, hand in enumerate(held):
        store(rows, buckets[hand] * LANES, lanes_at(rows, buckets[hand]) + lanes_at(reach, place))


@inline
def _share_out(
    cards: Abstraction, card: int, rows: Floats, count: int, checked_down: Floats, stake: Any, values: Floats
) -> None:
    """Gives each hand what its bucket gains in the first row, over checking down."""
    for bucket in range(count):
        gain = lanes_at(rows, bucket) - lanes_at(checked_down, bucket) * stake
        store(rows, bucket * LANES, gain * cards.counts[card])
    store(rows, count * LANES, filled(0, LANES))
    for hand, bucket in enumerate(cards.buckets[card]):
        store(values, hand * LANES, lanes_at(values, hand) + lanes_at(rows, bucket))


@inline
def _sum(rows: Floats, row: int, count: int) -> Any:
    even = odd = filled(0, LANES)
    for bucket in range(row * (count + 1), row * (count + 1) + count, 2):
        even += lanes_at(rows, bucket)
        odd += lanes_at(rows, bucket + 1)
    return even + odd


@inline
def _fill_buckets(rows: Floats, row: int, count: int, value: Any) -> None:
    for bucket in range(count):
        store(rows, (row * (count + 1) + bucket) * LANES, value)


@inline
def _sure(payoffs: Floats, node: int, how: Pass) -> Any:
    return lanes_at(payoffs, node * (STAKE + 1) + how.player)


@inline
def _stake(payoffs: Floats, node: int) -> Any:
    return lanes_at(payoffs, node * (STAKE + 1) + STAKE)


@inline
def _following(how: Pass) -> Pass:
    """The later streets keep no mean strategy: the street above averages their values instead."""
    return Pass(how.player, FOLLOW, 1.0, 1.0, 1.0)
