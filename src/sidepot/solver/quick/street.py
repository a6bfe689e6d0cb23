"""Solves one street's betting by discounted CFR, with an answer for every holding and in every line.

Each player trembles: they take every action a little of the time, mostly with the hands that lose least by it. So a
line that the solution never plays still has a sensible range, and values for every holding.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import Cards
from sidepot.cards.equity.exact.sweep import unblocked_weight
from sidepot.cards.equity.symmetry import symmetries
from sidepot.cards.holdings import HOLDINGS, Weights
from sidepot.kernels.jit import inline, kernel
from sidepot.solver.core.cfr import Pass, discounted
from sidepot.solver.core.leaves import Floats
from sidepot.solver.core.rake import Rake
from sidepot.solver.core.sizes import SizesAt
from sidepot.solver.core.tree import COUNT, FIRST, FOLDED, KIND, Tree
from sidepot.solver.quick.leaf_values import LeafValues
from sidepot.solver.quick.suits import standard_suits

Stop: TypeAlias = Callable[[int], bool | None]

ITERATIONS = (100, 160, 300)  # for a flop, a turn and a river
_TREMBLE = 0.0005  # the share of a range that takes each action, at the least
_MOST_TREMBLE = 0.04  # of any one holding's weight
_SOFTNESS = 0.02  # of the pot: a holding that loses this much more by an action takes it 1/e as often
_TREMBLES_LAST = 5  # iterations
_BLOCKER_UPDATES = (12, 35, 65, 110)  # before these iterations
_NO_REACH = np.float32(1e-20)  # gives a holding that never comes to a node the plain mean of its odds there


@dataclass(frozen=True)
class SolvedStreet:
    """Arrays end in a row for each of the 1,326 holdings, with NaN for those that the board rules out."""

    tree: Tree
    odds: Floats  # by node: of the action that leads there
    values: Floats  # by player and node: in the street's first pots, over an even share
    iterations: int
    exploitability: float  # in pots: the mean gain of the best responses on this street, with later play as it is


class _Tables(NamedTuple):
    """Each is by node and hand. An action goes by the node that it leads to."""

    regrets: Floats
    trembles: Floats  # the least odds
    locks: Floats  # odds, or NaN where the hand is free
    odds: Floats  # as last played
    odds_sums: Floats
    reach: Floats  # of the player who is not learning
    values: Floats  # of the one who is
    reach_sums: Floats  # by player too
    value_sums: Floats


class StreetSolver:
    """Nothing large is allocated until `solve`, so `memory` can be asked first."""

    def __init__(
        self, tree: Tree, board: Cards, ranges: Weights, sizes: SizesAt, rake: Rake, locks: Mapping[int, Weights]
    ) -> None:
        """`tree` has one street. `locks` are by node: odds by action and holding, all zero for one that is free."""
        self._tree, self._locks = tree, locks
        self.iterations = ITERATIONS[len(board) - 3]
        mask, renamed, self._rows = standard_suits(board, ranges)
        orders = [(0, 1, 2, 3)] if locks else symmetries([mask], list(renamed))  # a lock need not treat suits alike
        self._leaves = LeafValues(tree, mask, orders, sizes, rake)
        held = renamed[:, self._leaves.hands]
        held[~held.any(axis=1)] = 1  # a card can rule out a whole range, and there are still odds to give
        self._ranges = held / held.sum(axis=1, keepdims=True)

    def memory(self) -> int:
        return self._leaves.memory() + 4 * 20 * len(self._tree.rounds) * len(HOLDINGS)

    def solve(self, iterations: int | None = None, stop: Stop = lambda _: None) -> SolvedStreet:
        """`stop` is told how many iterations are done, and may end the solve with what it has."""
        self._leaves.prepare(self._ranges)
        tables, done = self._tables(), 0
        while done < ((iterations or self.iterations) if self._tree.decisions else 1):
            self._iterate(tables, done)
            done += 1
            if stop(done):
                break
        odds, values = self._mean_odds(tables), self._mean_values(tables)
        return SolvedStreet(self._tree, odds, values, done, self._exploitability(tables))

    def _iterate(self, tables: _Tables, number: int) -> None:
        if number % _TREMBLES_LAST == 1:
            self._set_trembles(tables)
        if number in _BLOCKER_UPDATES:
            self._leaves.update_blockers()
        for player in (0, 1):
            how = discounted(player, number)
            tables.reach[0] = self._ranges[1 - player]
            _descend(self._tree.flat.nodes, tables, how)
            self._leaves.fill(tables.reach, tables.values, how)
            _ascend(self._tree.flat.nodes, tables, how)

    def _tables(self) -> _Tables:
        nodes, hands = len(self._tree.rounds), self._leaves.hands
        shapes = [(nodes, len(hands))] * 7 + [(2, nodes, len(hands))] * 2
        tables = _Tables(*(np.zeros(shape, np.float32) for shape in shapes))
        tables.locks[:] = np.nan
        real = np.argsort(self._rows)[hands]
        for node, odds in self._locks.items():
            tables.locks[self._tree.children(node)] = np.where(odds.any(axis=0), odds, np.nan)[:, real]
        return tables

    def _turns(self) -> list[tuple[int, int, slice]]:
        """Each decision, its player and its children."""
        rows = enumerate(self._tree.flat.nodes.tolist())
        return [(node, kind, slice(first, first + count)) for node, (kind, first, count, _) in rows if kind < FOLDED]

    def _set_trembles(self, tables: _Tables) -> None:
        rounds = self._tree.rounds
        for node, player, children in self._turns():
            met = tables.reach_sums[1 - player, node].sum() + _NO_REACH
            values = tables.value_sums[player, children] / met
            pots = np.array([round.pot for round in rounds[children]], np.float32)[:, None] / rounds[0].pot
            losses = (values.max(axis=0) - values) / (_SOFTNESS * pots)
            own = tables.reach_sums[player, node] / (tables.reach_sums[player, node].sum() + _NO_REACH)
            least = np.where(own >= 0.01 * own.max(), losses, np.inf).min(axis=1, keepdims=True)
            liking = np.exp(np.clip(least - losses, -9, 0))
            scale = _TREMBLE / ((liking * own).sum(axis=1, keepdims=True) + _NO_REACH)
            tables.trembles[children] = liking * np.minimum(scale, _MOST_TREMBLE)

    def _mean_odds(self, tables: _Tables) -> Floats:
        odds = np.ones(tables.odds.shape, np.float32)
        for _, _, children in self._turns():
            odds[children] = tables.odds_sums[children] / tables.odds_sums[children].sum(axis=0)
        return self._by_holding(odds, np.nan)[..., self._rows]

    def _mean_values(self, tables: _Tables) -> Floats:
        """The values are averaged as the strategy is, which spares the later streets a mean strategy of their own."""
        reach = self._by_holding(tables.reach_sums[::-1], 0).astype(np.float64)
        met = np.array([[unblocked_weight(weights) for weights in player] for player in reach])
        met[met <= 1e-5 * reach.sum(axis=2, keepdims=True)] = np.nan
        values = self._by_holding(tables.value_sums, np.nan) / met
        return np.asarray(self._leaves.alike(values)[..., self._rows], np.float32)

    def _exploitability(self, tables: _Tables) -> float:
        best = tables.value_sums.astype(np.float64)
        for node, player, children in reversed(self._turns()):
            held = (np.nan_to_num(tables.locks[children]) * best[player, children]).sum(axis=0)
            best[player, node] = np.where(tables.locks[children.start] >= 0, held, best[player, children].max(axis=0))
            best[1 - player, node] = best[1 - player, children].sum(axis=0)
        first, second = self._by_holding(self._ranges, 0).astype(np.float64)
        gains = ((best[:, 0] - tables.value_sums[:, 0]) * self._ranges).sum()
        weight = tables.reach_sums[0, 0].sum()  # of all the iterations
        return max(float(gains / 2 / weight / max(first @ unblocked_weight(second), 1e-12)), 0.0)

    def _by_holding(self, numbers: NDArray[np.floating], otherwise: float) -> Floats:
        whole = np.full((*numbers.shape[:-1], len(HOLDINGS)), otherwise, np.float32)
        whole[..., self._leaves.hands] = numbers
        return whole


@inline
def _match_regrets(tables: _Tables, first: int, count: int, totals: Floats) -> None:
    """Sets the odds of one node's actions."""
    for hand in range(totals.shape[1]):
        totals[0, hand], totals[1, hand] = 0, 1
    for child in range(first, first + count):
        for hand in range(totals.shape[1]):
            totals[0, hand] += max(tables.regrets[child, hand], np.float32(0))
            totals[1, hand] -= tables.trembles[child, hand]
    for child in range(first, first + count):
        for hand in range(totals.shape[1]):
            regret, lock = max(tables.regrets[child, hand], np.float32(0)), tables.locks[child, hand]
            chosen = regret / totals[0, hand] if totals[0, hand] > 0 else np.float32(1 / count)
            free = chosen * totals[1, hand] + tables.trembles[child, hand]
            tables.odds[child, hand] = lock if lock >= 0 else free


@kernel
def _descend(nodes: NDArray[np.int32], tables: _Tables, how: Pass) -> None:
    """Shares the other player's range among their actions."""
    other, past, reach = 1 - how.player, np.float32(how.past), tables.reach
    hands = reach.shape[1]
    totals = np.empty((2, hands), np.float32)
    for node in range(len(nodes)):
        kind, first, count = nodes[node, KIND], nodes[node, FIRST], nodes[node, COUNT]
        if kind < FOLDED:
            _match_regrets(tables, first, count, totals)
        for child in range(first, first + count):
            if kind == other:
                for hand in range(hands):
                    reach[child, hand] = reach[node, hand] * tables.odds[child, hand]
                    played = (reach[node, hand] + _NO_REACH) * tables.odds[child, hand]
                    tables.odds_sums[child, hand] = tables.odds_sums[child, hand] * past + played
            else:
                for hand in range(hands):
                    reach[child, hand] = reach[node, hand]
        sums = tables.reach_sums[other, node]
        for hand in range(hands):
            sums[hand] = sums[hand] * past + reach[node, hand]


@kernel
def _ascend(nodes: NDArray[np.int32], tables: _Tables, how: Pass) -> None:
    """Carries the leaves' values up, and updates the player's regrets."""
    values, regrets = tables.values, tables.regrets
    hands = values.shape[1]
    gains, losses, past = np.float32(how.gains), np.float32(how.losses), np.float32(how.past)
    for node in range(len(nodes) - 1, -1, -1):
        kind, first, count = nodes[node, KIND], nodes[node, FIRST], nodes[node, COUNT]
        if kind < FOLDED:
            values[node] = 0
        for child in range(first, first + count):
            for hand in range(hands):
                odds = tables.odds[child, hand] if kind == how.player else np.float32(1)
                values[node, hand] += odds * values[child, hand]
        if kind == how.player:
            for child in range(first, first + count):
                for hand in range(hands):
                    kept = regrets[child, hand] * (gains if regrets[child, hand] > 0 else losses)
                    regrets[child, hand] = kept + values[child, hand] - values[node, hand]
        sums = tables.value_sums[how.player, node]
        for hand in range(hands):
            sums[hand] = sums[hand] * past + values[node, hand]
