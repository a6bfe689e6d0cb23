"""What each bucket gains from each other in the reduced game, over checking down, as it is played at one moment."""

from typing import Any, NamedTuple

import numpy as np

from sidepot.kernels.floats import filled, store
from sidepot.kernels.jit import inline, kernel
from sidepot.solver.core.cfr import FOLLOW, Pass
from sidepot.solver.core.leaves import Floats, lanes_at
from sidepot.solver.core.street import SOURCE, Nodes, descend, fill_row
from sidepot.solver.core.tree import FOLDED, KIND, LANES, SHOWDOWN
from sidepot.solver.quick.abstraction import BUCKETS, CLASSES, Abstraction
from sidepot.solver.quick.later_betting import STAKE, LaterStreet
from sidepot.solver.quick.matrix import multiply
from sidepot.solver.quick.runouts import LEVELS


class _Scratch(NamedTuple):
    """Each ends in an axis of lanes."""

    river_odds: Floats  # by player, node and level
    by_level: Floats  # by level and rival's level
    halfway: Floats  # by rival's bucket, class and level
    column: Floats  # by bucket
    ending: Floats  # by bucket and rival's bucket


@kernel
def river_matchups(river: LaterStreet, regrets: Floats, cards: int) -> Floats:
    """For the first player: by next card, group, level, rival's level and lane."""
    groups = len(river.payoffs)
    gains = np.zeros((cards, groups, LEVELS, LEVELS, LANES), np.float32)
    odds = np.zeros((2, len(river.nodes), (LEVELS + 1) * LANES), np.float32)
    for card in range(cards):
        for group in range(groups):
            _river_pairs(river, group, regrets[card * groups + group], odds, gains[card, group])
            for level in range(LEVELS):
                for rival in range(LEVELS):
                    at = level * LEVELS + rival
                    checked_down = lanes_at(river.payoffs[group], STAKE) * np.sign(level - rival)
                    store(gains[card, group], at * LANES, lanes_at(gains[card, group], at) - checked_down)
    return gains


@kernel
def turn_matchups(
    cards: Abstraction, turn: LaterStreet, river: LaterStreet, turn_regrets: Floats, river_regrets: Floats
) -> Floats:
    """The same, with buckets in place of levels."""
    groups = len(turn.payoffs)
    gains = np.zeros((len(cards.counts), groups, BUCKETS, BUCKETS, LANES), np.float32)
    odds = np.zeros((2, len(turn.nodes), (BUCKETS + 1) * LANES), np.float32)
    scratch = _Scratch(
        np.zeros((2, len(river.nodes), (LEVELS + 1) * LANES), np.float32),
        np.zeros((LEVELS, LEVELS, LANES), np.float32),
        np.zeros((BUCKETS, CLASSES * LEVELS, LANES), np.float32),
        np.zeros((1, BUCKETS, LANES), np.float32),
        np.zeros((BUCKETS, BUCKETS, LANES), np.float32),
    )
    for card in range(len(cards.counts)):
        edges, river_group = cards.edges[card, 0], 0
        arrivals = cards.arrivals[card, 1].reshape(CLASSES, LEVELS, BUCKETS).transpose(0, 2, 1).copy()
        for group in range(groups):
            payoffs, table = turn.payoffs[group], gains[card, group]
            _reach_odds(turn.nodes, turn_regrets[card * groups + group], odds, BUCKETS)
            _set_by_edges(scratch.ending, edges, lanes_at(payoffs, STAKE) * -1, filled(0, LANES))
            table[:] = scratch.ending
            for node in range(len(turn.nodes)):
                kind = turn.nodes[node, KIND]
                if kind == SHOWDOWN and river.contested[river_group]:
                    first = (card * len(river.payoffs) + river_group) * CLASSES
                    regrets = river_regrets[first : first + CLASSES]
                    _over_rivers(river, river_group, regrets, arrivals, cards.outcomes[card, 0], scratch)
                elif kind >= FOLDED:
                    stake = lanes_at(payoffs, node * (STAKE + 1) + STAKE)
                    _set_by_edges(scratch.ending, edges, stake, _zero_sum(payoffs, node))
                if kind >= FOLDED:
                    _add_ending(turn.nodes, node, odds, scratch.ending, table)
                river_group += kind == SHOWDOWN
    return gains


@kernel
def _over_rivers(
    river: LaterStreet, group: int, regrets: Floats, arrivals: Floats, outcomes: Floats, scratch: _Scratch
) -> None:
    """Sets `scratch.ending`. `arrivals` are the rival's, by class, bucket and level."""
    for number in range(CLASSES):
        _river_pairs(river, group, regrets[number], scratch.river_odds, scratch.by_level)
        for level in range(LEVELS):
            multiply(arrivals[number], scratch.by_level, level * LEVELS, scratch.column, 0)
            for rival in range(BUCKETS):
                at = (rival * CLASSES + number) * LEVELS + level
                store(scratch.halfway, at * LANES, lanes_at(scratch.column, rival))
    for rival in range(BUCKETS):
        multiply(outcomes, scratch.halfway, rival * CLASSES * LEVELS, scratch.column, 0)
        for bucket in range(BUCKETS):
            store(scratch.ending, (bucket * BUCKETS + rival) * LANES, lanes_at(scratch.column, bucket))


@kernel
def _river_pairs(river: LaterStreet, group: int, regrets: Floats, odds: Floats, table: Floats) -> None:
    """Sets what each level wins from each other."""
    _reach_odds(river.nodes, regrets, odds, LEVELS)
    fill_row(table, 0, LEVELS * LEVELS * LANES, 0)
    for node in range(len(river.nodes)):
        if river.nodes[node, KIND] < FOLDED:
            continue
        own, other = odds[0, river.nodes[node, SOURCE + 1]], odds[1, river.nodes[node, SOURCE]]
        sure, stake = _zero_sum(river.payoffs[group], node), lanes_at(river.payoffs[group], node * (STAKE + 1) + STAKE)
        for level in range(LEVELS):
            tied, won = lanes_at(own, level) * sure, lanes_at(own, level) * stake
            for rival in range(LEVELS):
                at = level * LEVELS + rival
                gain = tied + won if level > rival else tied - won if level < rival else tied
                store(table, at * LANES, lanes_at(table, at) + gain * lanes_at(other, rival))


@kernel
def _reach_odds(nodes: Nodes, regrets: Floats, odds: Floats, count: int) -> None:
    """Sets each player's odds of playing to each node, in the rows where the other's pass would have their range."""
    for player in (0, 1):
        fill_row(odds[player], 0, count * LANES, 1)
        descend(nodes, regrets, regrets, odds[player], 0, count * LANES, Pass(1 - player, FOLLOW, 1.0, 1.0, 1.0))


@inline
def _add_ending(nodes: Nodes, node: int, odds: Floats, ending: Floats, table: Floats) -> None:
    own, other = odds[0, nodes[node, SOURCE + 1]], odds[1, nodes[node, SOURCE]]
    for bucket in range(BUCKETS):
        for rival in range(BUCKETS):
            at = bucket * BUCKETS + rival
            gain = lanes_at(ending, at) * lanes_at(own, bucket) * lanes_at(other, rival)
            store(table, at * LANES, lanes_at(table, at) + gain)


@inline
def _set_by_edges(table: Floats, edges: Floats, stake: Any, sure: Any) -> None:
    for bucket in range(BUCKETS):
        for rival in range(BUCKETS):
            store(table, (bucket * BUCKETS + rival) * LANES, stake * edges[bucket, rival] + sure)


@inline
def _zero_sum(payoffs: Floats, node: int) -> Any:
    """The first player's sure gain, with the rake left out, so that one table serves both players."""
    return (lanes_at(payoffs, node * (STAKE + 1)) - lanes_at(payoffs, node * (STAKE + 1) + 1)) * 0.5
