"""A game laid out for solving: its tree and boards, the two players' strategies, and passes over them."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.holdings import Weights
from sidepot.kernels.half_floats import HALF, PRECISION, as_stored
from sidepot.solver.core.boards import Boards, GameCards, padded
from sidepot.solver.core.cfr import FOLLOW, RESPOND, Cards, Pass, Stores, discounted, settle, walk, walk_cards
from sidepot.solver.core.leaves import Floats, aligned_zeros, new_workspace
from sidepot.solver.core.tree import COUNT, DEAL, KIND, SLOT, Tree

_GOLDEN_RATIO = (1 + 5**0.5) / 2  # its multiples' fractions are spread evenly
_TRACE = 0.0003  # of a hand's full weight
_NOTHING = np.zeros(0, np.float32)


class GameLayout:
    """Nothing large is allocated until `allocate`, so `memory` can be asked first."""

    def __init__(self, tree: Tree, deal: GameCards, weights: Sequence[Weights], threads: int = 1) -> None:
        """`weights` go with the deal's hands."""
        self.tree, self.boards = tree, Boards(deal, tree.slots)
        self.stores: Stores
        self.keep_only(_NOTHING)
        self._steps, threads = self.steps_from(0), max(min(threads, len(self.boards.next[0])), 1)
        self._cards = self._next_cards(shared=threads > 1)
        self._workspaces = [
            new_workspace(tree.rows, self.boards.width) for _ in range(threads)
        ]  # untouched zeros cost nothing
        self._weights = np.zeros((2, self.boards.width), np.float32)
        by_cards = np.zeros((2, 52, 52))
        for player, hands in enumerate(deal.hands):
            by_cards[player, hands[:, 0], hands[:, 1]] = weights[player]
            held = self.boards.held(0, player)
            self._weights[player, : len(held)] = by_cards[player, held[:, 0], held[:, 1]]
        own, other = by_cards + by_cards.transpose(0, 2, 1)
        blocked = other.sum(axis=0)[:, None] + other.sum(axis=1) - other
        self.pairs = float((own * (other.sum() / 2 - blocked)).sum() / 2)  # the weight of all the deals

    def memory(self, locks: bool = False, halved: bool = False, solved: bool = False) -> int:
        """Bytes in all its arrays. `halved` keeps regrets and strategy in 16 bits, and `solved` has no regrets."""
        arrays: list[Any] = [
            *self.tree.flat,
            *self.boards.tables,
            *(array for workspace in self._workspaces for array in workspace),
        ]
        lock_table = 4 * len(self.boards.cards) * int(np.diff(self.tree.flat.streets).max()) if locks else 0
        stores = self.boards.size * (2 if halved else 4) * (1 if solved else 2)
        return stores + self._cards.values.nbytes + lock_table + sum([array.nbytes for array in arrays])

    def allocate(self, halved: bool = False) -> None:
        regrets, strategy = (aligned_zeros(self.boards.size, HALF if halved else np.float32) for _ in range(2))
        self.stores = self.stores._replace(regrets=regrets, strategy=strategy)

    def keep_only(self, strategy: Floats) -> None:
        """A finished strategy needs no regrets."""
        self.stores = Stores(
            np.zeros(0, strategy.dtype), strategy, np.zeros((0, 0), np.int32), np.zeros((0, 0), np.float32)
        )

    def lock(self, locks: Iterable[tuple[int, int, Weights]]) -> None:
        """Each is a board, a node, and odds by action and hand. A hand whose odds are all zero stays free."""
        streets, rows = self.tree.flat.streets, [np.zeros(self.boards.width, np.float32)]
        table = np.full((len(self.boards.cards), np.diff(streets).max()), -1, np.int32)
        for board, node, odds in locks:
            self.numbers(self.stores.regrets, board, node)[:] = as_stored(odds, self.stores.regrets.dtype)
            if (free := np.asarray(~odds.any(axis=0))).any():
                rows.append(np.pad(free, (0, self.boards.width - len(free))).astype(np.float32))
            table[board, node - streets[self.boards.tables.streets[board]]] = len(rows) - 1 if free.any() else 0
        self.stores = self.stores._replace(locks=table, free=np.array(rows))

    def iterate(self, iteration: int, pool: Executor | None = None) -> None:
        """Discounted CFR, with the players updated in turn. Counts from 0."""
        for player in (0, 1):
            how = discounted(player, iteration)
            self._walk(_dithered(how, iteration) if self.stores.regrets.dtype == HALF else how, pool)

    def exploitability(self, pool: Executor | None = None) -> float:
        """The mean of what the two best responses gain, in starting pots. A locked hand can't respond."""
        best = sum([self.best_response(player, pool) for player in (0, 1)])
        # The two values sum to nothing, but for the rake.
        now = sum([self.value(player, pool) for player in (0, 1)]) if self.tree.rake.percent else 0
        return (best - now) / 2

    def value(self, player: int, pool: Executor | None = None) -> float:
        """Of the mean strategy, in starting pots over an even share."""
        return self._value(Pass(player, FOLLOW), pool)

    def best_response(self, player: int, pool: Executor | None = None) -> float:
        """In starting pots, over an even share."""
        return self._value(Pass(player, RESPOND), pool)

    def finish(self, pool: Executor | None = None, iterations: int = 0) -> float:
        """Returns the first player's value, in starting pots over an even share.

        A hand that soon stopped coming to a node has only the first iterations' guesses in its mean there, and they
        would make the action that leads there look worse than it is. Given the `iterations`, it has its latest odds.
        """
        trace = _TRACE * iterations / 5  # the weights of the iterations sum to a fifth of their number
        share = partial(settle, self.tree.flat, self.boards.tables, self.stores, trace, step=len(self._workspaces))
        list((pool.map if pool and len(self._workspaces) > 1 else map)(share, range(len(self._workspaces))))
        self.keep_only(self.stores.strategy)
        return self.value(0, pool)

    def numbers(self, table: Floats, board: int, node: int) -> Floats:
        """A view of one node's part of the regrets or the strategy, by action and hand."""
        kind, count, slot = self.tree.flat.nodes[node, [KIND, COUNT, SLOT]].tolist()
        hands = int(self.boards.tables.counts[board, kind])
        width = padded(hands)
        start = int(self.boards.tables.starts[board, kind]) + slot * width
        return table[start : start + count * width].reshape(count, width)[:, :hands]

    def values_from(self, board: int, entry: int, player: int, against: Weights) -> Floats:
        """By node and hand, on the street that begins at `entry` with the other player's range `against`."""
        workspace = new_workspace(
            self.tree.rows, self.boards.width
        )  # its own, so that many threads can read one solution
        workspace.rows[entry, : len(against)] = against
        walk(
            self.tree.flat,
            self.boards.tables,
            self.stores,
            workspace,
            self.steps_from(board),
            board,
            Pass(player, FOLLOW),
        )
        return workspace.rows

    def steps_from(self, board: int) -> NDArray[np.int64]:
        def steps(board: int) -> Iterator[int]:
            yield board
            for child in self.boards.next[board].values():
                yield from steps(child)
            yield ~board

        return np.fromiter(steps(board), np.int64)

    def _next_cards(self, shared: bool) -> Cards:
        first = self.tree.flat.nodes[: self.tree.flat.streets[1]]
        rows, boards = first[first[:, KIND] == DEAL, SLOT], list(self.boards.next[0].values())
        starts = np.append(np.flatnonzero(np.isin(self._steps, boards)), len(self._steps) - 1)
        values = np.zeros((len(boards) * shared, len(rows), self.boards.width), np.float32)
        return Cards(self._steps, starts, int(rows[0]) if len(rows) else 0, values, np.zeros(1, np.int64))

    def _value(self, how: Pass, pool: Executor | None) -> float:
        self._walk(how, pool)
        count = self.boards.tables.counts[0, how.player]
        values = self._workspaces[0].rows[0, :count].astype(np.float64)
        return float(values @ self._weights[how.player, :count]) / self.pairs

    def _walk(self, how: Pass, pool: Executor | None) -> None:
        flat, tables, stores, (main, *others) = self.tree.flat, self.boards.tables, self.stores, self._workspaces
        main.rows[0] = self._weights[1 - how.player]
        if not (pool and others):
            walk(flat, tables, stores, main, self._steps, 0, how)
        else:
            walk(flat, tables, stores, main, self._steps[:1], 0, how)
            cards, first = self._cards, slice(flat.streets[1])
            cards.taken[0] = 0
            for workspace in others:
                workspace.rows[first] = main.rows[first]
            shares = [pool.submit(walk_cards, flat, tables, stores, workspace, cards, how) for workspace in others]
            walk_cards(flat, tables, stores, main, cards, how)
            for share in shares:
                if not share.cancel():  # one that has yet to wake is not waited for
                    share.result()
            cards.values.sum(axis=0, out=main.rows[cards.row :][: cards.values.shape[1]])
            walk(flat, tables, stores, main, self._steps[-1:], 0, how)


def _dithered(how: Pass, iteration: int) -> Pass:
    """In 16 bits, a small step added to a large sum would always round away. A wobble in the discounts keeps it."""
    wobble = 1 + 2 * PRECISION * (iteration * _GOLDEN_RATIO % 1 - 0.5)
    return how._replace(gains=how.gains * wobble, past=how.past * wobble)
