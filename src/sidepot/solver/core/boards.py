"""Every board that can come, and the hands that each player can hold on it, in order of strength.

Cards that differ only by a swap of suits, which changes neither the board nor a range, share one board.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from sidepot.solver.core.tree import LANES

Numbers: TypeAlias = NDArray[np.intp]
Count = TypeVar("Count", int, NDArray[np.int64])

# What is kept for each hand. A twin is the other player's same hand. On the last street, WEAKER and NO_BETTER count
# the other player's hands; before it, ORBIT has the first hand that a swap of suits turns this one into.
PARENT, HIGH_CARD, LOW_CARD, TWIN, WEAKER, NO_BETTER = range(6)
ORBIT = WEAKER
_BLOCKED = 1 << 31


class GameCards(NamedTuple):
    """The cards of a game. Nothing here is special to hold'em, so toy games use the same solver."""

    hands: tuple[Numbers, Numbers]  # by player: two cards a row, each under 52
    board: tuple[int, ...]
    unseen: tuple[int, ...]  # cards that can come
    held: int  # how many of those the two players hold between them
    strength: Callable[[Numbers, Numbers], NDArray[np.integer]]  # from full boards and hands, a row for each board
    swaps: Numbers  # permutations of the cards that leave the deal as it is, starting with the one that moves none


class BoardTables(NamedTuple):
    hands: NDArray[np.int16]  # by board, player, fact and hand
    counts: NDArray[np.int64]  # of hands, by board and player
    starts: NDArray[np.int64]  # by board and player: where its numbers begin in the regrets and the strategy
    streets: NDArray[np.int64]
    chances: NDArray[np.float32]  # of this card or its like, given both players' hands
    folded: NDArray[np.bool_]  # some next cards stand for others


class Boards:
    """Numbered street by street."""

    def __init__(self, deal: GameCards, slots: NDArray[np.int64]) -> None:
        """`slots` has the number of actions by street and player."""
        # An odd number of vectors, or rows of this width would compete for the same places in the cache.
        self.deal, self.width = deal, padded(max(map(len, deal.hands))) | LANES
        self.cards, self.swaps = [deal.board], [deal.swaps]
        self.next: list[dict[int, int]] = [{}]  # by board: the board that each card, or the first of its like, leads to
        parents, streets, chances = [0], [0], [1.0]
        for board, street in enumerate(streets):
            if street == len(slots) - 1:
                break
            unseen, swaps = [card for card in deal.unseen if card not in self.cards[board]], self.swaps[board]
            for card, alike in zip(*np.unique(swaps[:, unseen].min(axis=0), return_counts=True), strict=True):
                self.next[board][int(card)] = len(streets)
                self.cards.append((*self.cards[board], int(card)))
                self.swaps.append(swaps[swaps[:, card] == card] if len(swaps) > 1 else swaps)
                self.next.append({})
                parents.append(board)
                streets.append(street + 1)
                chances.append(alike / (len(unseen) - deal.held))

        hands, counts = self._hands(np.array(parents), streets.index(len(slots) - 1))
        sizes = (padded(counts) * slots[streets]).ravel()
        self.size = int(sizes.sum())  # numbers in a whole strategy
        starts = (sizes.cumsum() - sizes).reshape(-1, 2)
        folded = np.array([len(swaps) > 1 for swaps in self.swaps])
        self.tables = BoardTables(hands, counts, starts, np.array(streets), np.array(chances, np.float32), folded)

    def held(self, board: int, player: int) -> Numbers:
        """The two cards of each hand, in that board's order."""
        count = self.tables.counts[board, player]
        return self.tables.hands[board, player, HIGH_CARD : LOW_CARD + 1, :count].T.astype(np.intp)

    def _hands(self, parents: Numbers, rivers: int) -> tuple[NDArray[np.int16], NDArray[np.int64]]:
        """Boards from `rivers` on are full."""
        deal, every = self.deal, np.arange(len(parents))[:, None]
        out = np.zeros((len(parents), 52), bool)
        for board, cards in enumerate(self.cards):
            out[board, cards] = True
        keys, orders, places = [], [], []
        for hands in deal.hands:
            strength = np.zeros((len(parents), len(hands)), np.int64)
            strength[rivers:] = deal.strength(np.array(self.cards[rivers:], np.intp), hands)
            strength[out[:, hands[:, 0]] | out[:, hands[:, 1]]] = _BLOCKED
            ranked = np.sort(strength << 16 | np.arange(len(hands)), axis=1)
            keys.append(ranked >> 16 | every << 32)
            orders.append(ranked & 0xFFFF)
            places.append(np.full((len(parents), len(hands) + 1), self.width))  # the last is for no hand
            places[-1][every, orders[-1]] = np.arange(len(hands))

        table = np.zeros((len(parents), 2, 6, self.width), np.int16)
        for player, (hands, order) in enumerate(zip(deal.hands, orders, strict=True)):
            facts, other = table[:, player, :, : len(hands)], 1 - player
            facts[:, PARENT] = places[player][parents[:, None], order]
            facts[:, HIGH_CARD], facts[:, LOW_CARD] = hands[order, 0], hands[order, 1]
            facts[:, TWIN] = places[other][every, _find(hands, deal.hands[other])[order]]
            rivals, before = keys[other].ravel(), every * len(deal.hands[other])
            facts[:, WEAKER] = np.searchsorted(rivals, keys[player]) - before
            facts[:, NO_BETTER] = np.searchsorted(rivals, keys[player], side="right") - before
            for board in range(rivers):
                alike = [places[player][board, _find(swap[hands], hands)] for swap in self.swaps[board]]
                facts[board, ORBIT] = np.min(alike, axis=0)[order[board]]
        return table, np.stack([(key & _BLOCKED == 0).sum(axis=1) for key in keys], axis=1)


def _find(hands: Numbers, among: Numbers) -> Numbers:
    """Each hand's place among others, or -1."""
    places = np.full((52, 52), -1)
    places[among[:, 0], among[:, 1]] = places[among[:, 1], among[:, 0]] = np.arange(len(among))
    return np.asarray(places[hands[:, 0], hands[:, 1]])


def padded(count: Count) -> Count:
    return count + -count % LANES
