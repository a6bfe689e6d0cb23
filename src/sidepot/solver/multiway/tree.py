"""The betting that follows one decision, as far as is worth looking, flattened into arrays.

A full table has millions of lines, nearly all of them absurd. So a subclass limits what players may do. A
later decision that those limits come near is not `trusted`, and is solved afresh when it is reached.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from sidepot.rules import Action
from sidepot.rules.action import CALL
from sidepot.rules.betting import Round

# The columns of `nodes`. LIVE has a bit for each seat that is in, and PLAYING for those of them that have had a choice.
SEAT, FIRST, COUNT, DEPTH, LIVE, PLAYING, SIDE, LEAF = range(8)
NOBODY = -1  # the seat to act at a leaf


class Since(NamedTuple):
    """What has happened since the root."""

    entrants: int = 0  # players who have stayed in at their first turn
    raises: int = 0
    playing: int = 0  # a bit for each seat that has had a choice


class BettingTree(ABC):
    """A node's children are neighbours."""

    def __init__(self, root: Round, actions: list[Action], board_cards: int, past_fold: bool) -> None:
        """Without `past_fold`, the root's fold is a leaf."""
        self.board_cards, self._past_fold = board_cards, past_fold
        self.rounds, self.actions = [root], [CALL]  # by node: the betting, and the action that led there
        self.leaves: list[int] = []
        self.trusted: set[int] = {0}
        self._rows: dict[int, tuple[int, ...]] = {}
        self._tour: list[int] = []
        self._grow(0, 0, Since(), actions)
        self.nodes = np.array([self._rows[node] for node in range(len(self.rounds))], np.int32)
        self.tour = np.array(self._tour, np.int32)  # depth first: each node on the way down, and its complement back

    def children(self, node: int) -> range:
        first, count = self.nodes[node, FIRST : COUNT + 1].tolist()
        return range(first, first + count)

    @abstractmethod
    def _menu(self, round: Round) -> list[Action]: ...

    @abstractmethod
    def _forced(self, round: Round, since: Since) -> Action | None:
        """What a player does for whom the tree has no room."""

    @abstractmethod
    def _allowed(self, round: Round, actions: list[Action], since: Since) -> list[Action]:
        """Those of the menu for which it has room."""

    def _grow(self, node: int, depth: int, since: Since, actions: list[Action] | None = None) -> bool:
        """Returns whether a choice is left out here, or after no more than folds."""
        round, cut = self.rounds[node], False
        while actions is None and round.queue:
            if forced := self._forced(round, since):
                round, cut = round.play(forced), True
            else:
                whole = self._menu(round)
                actions = self._allowed(round, whole, since)
                cut |= actions != whole
        self.rounds[node] = round
        live = sum([1 << seat for seat in round.live])
        self._tour.append(node)
        if not actions:
            self._rows[node] = (NOBODY, 0, 0, depth, live, since.playing & live, 0, len(self.leaves))
            self.leaves.append(node)
            self._tour.append(~node)
            return cut

        seat, first = round.queue[0], len(self.rounds)
        since = since._replace(playing=since.playing | 1 << seat)
        self._rows[node] = (seat, first, len(actions), depth, live, since.playing & live, since.raises % 2, NOBODY)
        self.rounds += map(round.play, actions)
        self.actions += actions
        cut_after_fold = cut_after_play = False
        for child, action in enumerate(actions, first):
            if action.kind == "fold":
                cut_after_fold = self._grow(child, depth + 1, since, None if node or self._past_fold else [])
            else:
                entrants = since.entrants + (round.faced[seat] is None)
                after = Since(entrants, since.raises + (action.kind == "raise"), since.playing)
                cut_after_play |= self._grow(child, depth + 1, after)
        if not cut and not cut_after_play:
            self.trusted.add(node)
        self._tour.append(~node)
        return cut or cut_after_fold
