"""A quick solve of the turn: exact cards on the turn itself, and a reduced game on each river.

A river has one size of bet and one of raise, and its hands are in 32 levels of strength. Every line of the turn leads
to a river tree of the same shape, so each takes a vector lane. A holding's blockers change how often it gets to a
leaf, but not how it fares there.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.evaluators.vector import BIT
from sidepot.cards.hand_classes.percentiles import percentiles
from sidepot.cards.holdings import HOLDINGS, MASKS, Weights
from sidepot.kernels.floats import filled, store
from sidepot.kernels.jit import inline, kernel
from sidepot.rules import GAMES, Action, Rules
from sidepot.rules.betting import Round
from sidepot.solver.core.cfr import FOLLOW, Pass, discounted
from sidepot.solver.core.leaves import Floats, aligned_zeros, lanes_at
from sidepot.solver.core.sizes import AS_ASKED, COMMITTING
from sidepot.solver.core.street import SOURCE, Nodes, ascend, descend, fill_row, mean_odds, street_nodes
from sidepot.solver.core.tree import COUNT, FOLDED, KIND, LANES, SHOWDOWN, SLOT, Tree

_HANDS, _RIVERS, _LEVELS = 1128, 48, 32
_WIDTH = _LEVELS * LANES  # of a river's row. One more level follows, for the hands that the river blocks
_RIVER_SIZES = (0.75, 1.0)  # the bet and the raise, as shares of the pot
_BETTING, _ALL_IN, _FOLD = range(3)  # kinds of group


class _Game(NamedTuple):
    turn: Nodes
    river: Nodes
    cards: NDArray[np.uint8]  # by hand
    levels: NDArray[np.uint8]  # by river and hand
    ranges: Floats  # by player and hand
    leaves: NDArray[np.int64]  # by group and lane: the turn's leaves, or -1
    kinds: NDArray[np.int64]  # by group
    stakes: Floats  # by group, river node and lane: the first seat's gain from a fold, or the winner's from a showdown


class _Work(NamedTuple):
    regrets: Floats
    sums: Floats
    river_regrets: Floats  # by group and river
    rows: Floats
    river_rows: Floats
    reach: Floats  # by hand and lane
    values: Floats  # by hand and lane
    by_card: Floats  # by card and lane


def solve_turn(tree: Tree, board: int, ranges: Weights, iterations: int) -> dict[int, Floats]:
    """For each decision of a one-street tree: odds by action and holding. `ranges` are by seat and holding."""
    hands, nodes, (river, _) = np.flatnonzero(MASKS & board == 0), street_nodes(tree), _river_tree()
    ranges = ranges[:, hands] / ranges[:, hands].sum(axis=1, keepdims=True)
    levels = _levels(board, hands, ranges.mean(axis=0))
    game = _Game(nodes, river, HOLDINGS[hands], levels, ranges.astype(np.float32), *_groups(tree))
    numbers, rivers = int(tree.slots.sum()) * _HANDS, int((game.kinds == _BETTING).sum()) * _RIVERS
    shapes = [(numbers,), (numbers,), (rivers, int(river[:, COUNT].sum()) * _WIDTH), (len(nodes), _HANDS)]
    shapes += [(len(river), _WIDTH + LANES), (_HANDS, LANES), (_HANDS, LANES), (52, LANES)]
    work = _Work(*(aligned_zeros(int(np.prod(shape))).reshape(shape) for shape in shapes))
    for iteration in range(iterations):
        for player in (0, 1):
            _walk(game, work, discounted(player, iteration))
    odds = {}
    for node in np.flatnonzero(nodes[:, KIND] < FOLDED).tolist():
        own = slice(nodes[node, SLOT], nodes[node, SLOT] + nodes[node, COUNT])
        odds[node] = np.full((nodes[node, COUNT], len(MASKS)), 1 / nodes[node, COUNT], np.float32)
        odds[node][:, hands] = mean_odds(work.sums.reshape(-1, _HANDS)[own], work.regrets.reshape(-1, _HANDS)[own])
    return odds


@cache
def _river_tree() -> tuple[Nodes, NDArray[np.int64]]:
    """With the number of wagers that have been matched at each node, negative where the first seat has folded."""
    root = Round(Rules(GAMES["lhe"], 1, 1, 1), 2, (9, 9), (0, 0), (0, 1), (0, 1), ()).opened(0, 1)
    tree = Tree(root, [1], lambda round, _: AS_ASKED.menu(round, [1]))
    return street_nodes(tree), np.array([(min(round.bets), 1 if 0 in round.live else -1) for round in tree.rounds])


def _groups(tree: Tree) -> tuple[NDArray[np.int64], NDArray[np.int64], Floats]:
    kinds, (_, matched) = tree.flat.nodes[:, KIND], _river_tree()
    shown = sorted(np.flatnonzero(kinds == SHOWDOWN).tolist(), key=lambda leaf: not tree.rounds[leaf].contested)
    folded = np.flatnonzero(kinds == FOLDED).tolist()
    groups = [leaves[start : start + LANES] for leaves in (shown, folded) for start in range(0, len(leaves), LANES)]
    stakes = np.zeros((len(groups), len(matched), LANES), np.float32)
    for group, leaves in enumerate(groups):
        for lane, leaf in enumerate(leaves):
            closed = tree.rounds[leaf].closed()
            halves = (closed.pot / 2 + np.array(_river_bets(closed))) / tree.rounds[0].pot
            stakes[group, :, lane] = halves[matched[:, 0]] * matched[:, 1] * (1 if 0 in closed.live else -1)
    firsts = [tree.rounds[leaves[0]] for leaves in groups]
    kind = [_FOLD if len(round.live) == 1 else _BETTING if round.contested else _ALL_IN for round in firsts]
    return np.array([leaves + [-1] * (LANES - len(leaves)) for leaves in groups]), np.array(kind), stakes


def _river_bets(closed: Round) -> list[int]:
    """What each puts in on the river: with no bet, with a bet called, and with a raise called."""
    totals, round = [0], closed.opened(0, closed.rules.big_bet)
    for share in _RIVER_SIZES:
        wagers: list[Action] = COMMITTING.menu(round, [share]) if round.queue else []
        round = round.play(wagers[0]) if wagers else round
        totals.append(min(round.price, *closed.stacks))
    return totals


@kernel
def _levels(board: int, hands: NDArray[np.intp], weights: Weights) -> NDArray[np.uint8]:
    """Each level holds a like share of the two ranges, and less near the top."""
    levels = np.full((_RIVERS, _HANDS), _LEVELS, np.uint8)
    for river, card in enumerate(BIT[(BIT & board) == 0]):
        places, beats = percentiles(board | card, 5)
        held = np.full(len(beats), 1e-9)
        for hand in range(_HANDS):
            if places[hands[hand]] >= 0:
                held[places[hands[hand]]] += weights[hand]
        by_place = _LEVELS * (1 - ((held[::-1].cumsum()[::-1] - held / 2) / held.sum()) ** 0.7)
        for hand in range(_HANDS):
            if places[hands[hand]] >= 0:
                levels[river, hand] = min(int(by_place[places[hands[hand]]]), _LEVELS - 1)
    return levels


@inline
def _river_leaf(rows: Floats, source: int, node: int, stakes: Any, shown: bool) -> None:
    source, node, lead = source * (_LEVELS + 1), node * (_LEVELS + 1), filled(0, LANES)
    for level in range(_LEVELS):
        lead -= lanes_at(rows, source + level)
    for level in range(_LEVELS):
        tied = lanes_at(rows, source + level)
        store(rows, (node + level) * LANES, (lead + tied if shown else 0 - lead) * stakes)
        lead = lead + tied + tied if shown else lead


@inline
def _river(game: _Game, work: _Work, group: int, river: int, how: Pass) -> None:
    """Adds each hand's values on this river."""
    rows, levels, stakes = work.river_rows, game.levels[river], game.stakes[group]
    fill_row(rows, 0, _WIDTH, 0)
    for hand in range(_HANDS):
        store(rows, levels[hand] * LANES, lanes_at(rows, levels[hand]) + lanes_at(work.reach, hand))
    if game.kinds[group] == _ALL_IN:
        _river_leaf(rows, 0, 0, lanes_at(stakes, 0), True)
    else:
        regrets = work.river_regrets[group * _RIVERS + river]
        descend(game.river, regrets, regrets, rows, 0, _WIDTH, Pass(how.player, FOLLOW, 1.0, 1.0, 1.0))
        for node in range(len(game.river)):
            kind, source = game.river[node, KIND], game.river[node, SOURCE + how.player]
            if kind == SHOWDOWN:
                _river_leaf(rows, source, node, lanes_at(stakes, node), True)
            elif kind == FOLDED:
                _river_leaf(rows, source, node, lanes_at(stakes, node) * (1 - 2 * how.player), False)
        ascend(game.river, regrets, rows, 0, _WIDTH, how)
    store(rows, _WIDTH, filled(0, LANES))
    for hand in range(_HANDS):
        store(work.values, hand * LANES, lanes_at(work.values, hand) + lanes_at(rows, levels[hand]))


@inline
def _value_group(game: _Game, work: _Work, group: int, how: Pass) -> None:
    total = filled(0, LANES)
    for card in range(52):
        store(work.by_card, card * LANES, total)
    for hand in range(_HANDS):
        weight, high, low = lanes_at(work.reach, hand), game.cards[hand, 0], game.cards[hand, 1]
        store(work.by_card, high * LANES, lanes_at(work.by_card, high) + weight)
        store(work.by_card, low * LANES, lanes_at(work.by_card, low) + weight)
        store(work.values, hand * LANES, filled(0, LANES))
        total += weight
    for river in range(0 if game.kinds[group] == _FOLD else _RIVERS):
        _river(game, work, group, river, how)
    folds = lanes_at(game.stakes[group], 0) * (1 - 2 * how.player)
    for hand in range(_HANDS):
        blocked = lanes_at(work.by_card, game.cards[hand, 0]) + lanes_at(work.by_card, game.cards[hand, 1])
        # The rivers' values were summed over this much of the other's range.
        mean = lanes_at(work.values, hand) / (total * (_RIVERS - 4) + blocked + 1e-30)
        met = total - blocked + lanes_at(work.reach, hand)
        store(work.values, hand * LANES, met * (folds if game.kinds[group] == _FOLD else mean))


@kernel
def _walk(game: _Game, work: _Work, how: Pass) -> None:
    for hand in range(_HANDS):
        work.rows[0, hand] = game.ranges[1 - how.player, hand]
    descend(game.turn, work.regrets, work.sums, work.rows, 0, _HANDS, how)
    for group in range(len(game.leaves)):
        for lane in range(LANES):
            leaf = game.leaves[group, lane]
            source = game.turn[leaf, SOURCE + how.player] if leaf >= 0 else 0
            for hand in range(_HANDS):
                work.reach[hand, lane] = work.rows[source, hand]
        _value_group(game, work, group, how)
        for lane in range(LANES):
            leaf = game.leaves[group, lane]
            for hand in range(_HANDS if leaf >= 0 else 0):
                work.rows[leaf, hand] = work.values[hand, lane]
    ascend(game.turn, work.regrets, work.rows, 0, _HANDS, how)
