"""One decision and the betting after it, solved."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from sidepot.cards.holdings import Weights
from sidepot.solver.core.leaves import Floats
from sidepot.solver.core.terms import Terms
from sidepot.solver.multiway.cfr import BEST_RESPONSE, SCORE, NodeTables, Walk, learning, walk
from sidepot.solver.multiway.leaves import LeafModel, Path
from sidepot.solver.multiway.matchups import HANDS, WIDTH, Matchups, aligned, padded
from sidepot.solver.multiway.payoffs import payoffs_of, worth_of
from sidepot.solver.multiway.ranges import new_ranges
from sidepot.solver.multiway.realisation import TRAITS, Realisation
from sidepot.solver.multiway.tree import COUNT, DEPTH, FIRST, NOBODY, PLAYING, SEAT, BettingTree

_SOFTNESS = 0.02  # of the pot after an action
# A guess counts as so many iterations. It starts with regrets of so many pots for what it plays, and of so many times
# their losses against the rest. With less it is soon forgotten, and with more it is slow to fit the real sizes.
_AS_IF, _HEAD_START, _MEMORY = 50, 0.35, 10
_UNPLAYED = 0.05  # odds


@dataclass(frozen=True)
class SolvedDecision:
    """Values are in big blinds, or in prizes at a big blind's mean worth."""

    terms: Terms
    tree: BettingTree
    odds: Floats  # by node and hand: of the action that leads there
    values: Floats  # the same, to the seat that takes it, over that seat's `baseline`
    chances: Floats  # by node: of that action, over the seat's range
    baseline: Weights  # by seat: the worth of its chips at the root, with the pot shared among the others
    folded: Weights  # by seat: what it can expect in all, if it has folded before the root
    gains: Weights  # by seat: what a best response adds

    def action_values(self, node: int) -> Weights:
        """By action and hand: what each adds to folding, in big blinds or in prizes."""
        children, seat = self.tree.children(node), self.tree.rounds[node].queue[0]
        values = self.values[children].astype(np.float64)
        if self.tree.actions[children[0]].kind == "fold":
            values -= values[0]
        else:
            values += self.baseline[seat] - folding_worth(self.terms, self.tree, node)[seat]
        return values * self.terms.big_blind_worth

    @property
    def memory(self) -> int:
        """Bytes, roughly."""
        return self.odds.nbytes + self.values.nbytes + 600 * len(self.odds)


class DecisionSolver:
    def __init__(
        self,
        terms: Terms,
        tree: BettingTree,
        matchups: Matchups,
        realisation: Realisation,
        ranges: Weights,
        after_fold: Weights | None = None,
    ) -> None:
        """`ranges` are by seat and hand. `after_fold` is what each seat expects if the root's seat folds."""
        self.terms, self.tree, root = terms, tree, tree.rounds[0]
        seats, depths = len(root.stacks), int(tree.nodes[:, DEPTH].max()) + 1
        self._baseline = folding_worth(terms, tree, 0)
        known = {} if after_fold is None else {0: after_fold}
        payoffs = payoffs_of(
            terms, tree.board_cards, [tree.rounds[leaf] for leaf in tree.leaves], self._baseline, known
        )
        self._model = LeafModel(payoffs, matchups, realisation)

        softness = np.array([_SOFTNESS * round.closed().pot / terms.big_blind for round in tree.rounds], np.float32)
        rows = [aligned(len(tree.rounds), WIDTH) for _ in range(7)]
        self._tables = NodeTables(*rows, softness, np.zeros_like(softness))  # type: ignore[call-arg]
        self._root_ranges, self._ranges = padded(ranges), new_ranges(seats + depths)
        shapes = (depths, seats), (depths * seats, WIDTH), (depths, seats), (seats, WIDTH), (seats,), (TRAITS,)
        places = np.zeros(depths, np.int32), np.zeros((depths, seats), np.int32)
        self._path = Path(*places, *(aligned(*shape) for shape in shapes))
        self.iterations = 0

    def start_from(self, guess: Floats) -> None:
        """Takes up the odds of a like game, by node and hand, as if a solve had come to them. 0 stands for none."""
        tree, tables = self.tree, self._tables
        scored = self.scored(normalised(tree, guess + np.float32(1e-4)))
        hands, reach = guess.shape[1], np.ones((len(guess), len(self._root_ranges)), np.float32)
        for node, (seat, first, count) in enumerate(tree.nodes[:, [SEAT, FIRST, COUNT]].tolist()):
            children = slice(first, first + count)
            reach[children] = reach[node] * scored.chances[children, None]
            reach[children, seat] = reach[node, seat]
            if guess[children].any():
                odds, values = scored.odds[children], scored.values[children]
                losses = np.maximum((odds * values).sum(axis=0) - values, 0) * (odds < _UNPLAYED)
                pot = tree.rounds[node].pot / self.terms.big_blind
                tables.regrets[children, :hands] = reach[node, seat] * (_HEAD_START * pot * odds - _MEMORY * losses)
                tables.value_means[children, :hands] = values
        np.maximum(tables.regrets, 0, out=tables.leanings)
        self.iterations = _AS_IF

    def iterate(self, count: int, watch: Callable[[], object] = lambda: None) -> None:
        for _ in range(count):
            self._walk(self._tables, learning(self.iterations))
            self.iterations += 1
            watch()

    def mean_odds(self) -> Floats:
        return normalised(self.tree, self._tables.odds_sums[:, :HANDS])

    def scored(self, odds: Floats) -> SolvedDecision:
        """With the values that these odds give."""
        tables = self._tables._replace(odds=padded(odds), trembles=np.zeros_like(self._tables.odds))
        self._walk(tables, Walk(BEST_RESPONSE))
        best = tables.values[:, :HANDS].copy()
        self._walk(tables, Walk(SCORE))
        values = tables.values[:, :HANDS].copy()
        folded = self._path.means[0] + self._baseline
        gains = self._gains(odds, values, best)
        return SolvedDecision(self.terms, self.tree, odds, values, tables.chances.copy(), self._baseline, folded, gains)

    def _walk(self, tables: NodeTables, how: Walk) -> None:
        self._ranges.weights[: len(self._root_ranges)] = self._root_ranges
        walk(self.tree.nodes, self.tree.tour, tables, self._model, self._ranges, self._path, how)

    def _gains(self, odds: Floats, values: Floats, best: Floats) -> Weights:
        """Summed over each seat's first decisions, by their chances."""
        nodes, combos = self.tree.nodes.tolist(), self._model.matchups.combos[:HANDS].astype(np.float64)
        held = self._root_ranges[:, :HANDS] * combos
        held /= held.sum(axis=1, keepdims=True)
        gains, chances = np.zeros(len(held)), self._tables.chances.tolist()
        waiting = [(0, 1.0, 0)]
        while waiting:
            node, chance, acted = waiting.pop()
            seat, first, count = nodes[node][SEAT], nodes[node][FIRST], nodes[node][COUNT]
            if seat == NOBODY:
                continue
            children = slice(first, first + count)
            if not acted >> seat & 1:
                played = (odds[children] * values[children]).sum(axis=0)
                gains[seat] += chance * (best[children].max(axis=0) - played) @ held[seat]
            waiting += [(child, chance * chances[child], nodes[node][PLAYING]) for child in range(first, first + count)]
        return gains


def folding_worth(terms: Terms, tree: BettingTree, node: int) -> Weights:
    """By seat: the worth of its chips behind at a node, with the pot shared among the other players."""
    round = tree.rounds[node]
    seats = len(round.stacks)
    others = np.isin(range(seats), round.live) * (1 - np.eye(seats))
    stacks = round.stacks + round.pot * others / others.sum(axis=1, keepdims=True)
    return np.diag(worth_of(terms, stacks))


def normalised(tree: BettingTree, weights: Floats) -> Floats:
    """By node and hand: odds that add up to 1 over each node's children."""
    firsts = np.sort(np.append(tree.nodes[tree.nodes[:, SEAT] != NOBODY, FIRST], 0))
    weights = weights + np.float32(1e-30)
    return np.asarray(weights / np.repeat(np.add.reduceat(weights, firsts), np.diff(firsts, append=len(weights)), 0))
