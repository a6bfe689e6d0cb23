"""The betting that follows one decision, as far as is worth looking, flattened into arrays.

A full table has millions of lines, nearly all of them absurd. So only a few more players may come in, and a crowded pot
has few raises. A later decision that those limits come near is not `trusted`, and is solved afresh when it is reached.
"""

from typing import NamedTuple

import numpy as np

from sidepot.rules import Action
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.betting import Round
from sidepot.rules.sizing import effective_stack, pot_after_call
from sidepot.solver.core.point import COMMITTED
from sidepot.solver.preflop.menu import entered, menu

# The columns of `nodes`. LIVE has a bit for each seat that is in, and PLAYING for those of them that have had a choice.
SEAT, FIRST, COUNT, DEPTH, LIVE, PLAYING, SIDE, LEAF = range(8)
NOBODY = -1  # the seat to act at a leaf

_ENTRANTS = 2  # players who may still come in, and one more where nobody has yet
_CROWD = 3  # players who may go on after a raise, the raiser among them
_RAISES = {4: 2, 5: 1}  # short of all-in, by the players in. Fewer players have `_MOST_RAISES`
_MOST_RAISES = 4
_CHEAP = 0.2  # of the pot: a player who is left no choice calls up to this, and else folds


class _Lookahead(NamedTuple):
    entrants: int  # still allowed
    raises: int = 0  # made since the root
    playing: int = 0  # a bit for each seat that has had a choice since the root


class PreflopTree:
    """A node's children are neighbours. The root's fold is a leaf, since what follows it is a decision of its own."""

    def __init__(self, root: Round, actions: list[Action], shove: bool) -> None:
        self.rounds, self.actions = [root], [CALL]  # by node: the betting, and the action that led there
        self.leaves: list[int] = []
        self.trusted: set[int] = {0}
        self._shove = shove
        self._rows: dict[int, tuple[int, ...]] = {}
        self._tour: list[int] = []
        self._grow(0, 0, _Lookahead(_ENTRANTS + (not entered(root))), actions)
        self.nodes = np.array([self._rows[node] for node in range(len(self.rounds))], np.int32)
        self.tour = np.array(self._tour, np.int32)  # depth first: each node on the way down, and its complement back

    def children(self, node: int) -> range:
        first, count = self.nodes[node, FIRST : COUNT + 1].tolist()
        return range(first, first + count)

    def _grow(self, node: int, depth: int, ahead: _Lookahead, actions: list[Action] | None = None) -> bool:
        """Returns whether a choice is left out here, or after no more than folds."""
        round, cut = self.rounds[node], False
        while actions is None and round.queue:
            if forced := _forced(round, ahead):
                round, cut = round.play(forced), True
            else:
                whole = menu(round, self._shove)
                actions = _allowed(round, whole, ahead)
                cut |= actions != whole
        self.rounds[node] = round
        live = sum([1 << seat for seat in round.live])
        self._tour.append(node)
        if not actions:
            self._rows[node] = (NOBODY, 0, 0, depth, live, ahead.playing & live, 0, len(self.leaves))
            self.leaves.append(node)
            self._tour.append(~node)
            return cut

        seat, first = round.queue[0], len(self.rounds)
        ahead = ahead._replace(playing=ahead.playing | 1 << seat)
        self._rows[node] = (seat, first, len(actions), depth, live, ahead.playing & live, ahead.raises % 2, NOBODY)
        self.rounds += map(round.play, actions)
        self.actions += actions
        cut_after_fold = cut_after_play = False
        for child, action in enumerate(actions, first):
            if action.kind == "fold":
                cut_after_fold = self._grow(child, depth + 1, ahead, None if node else [])
            else:
                entrants = ahead.entrants - (round.faced[seat] is None)
                after = _Lookahead(entrants, ahead.raises + (action.kind == "raise"), ahead.playing)
                cut_after_play |= self._grow(child, depth + 1, after)
        if not cut and not cut_after_play:
            self.trusted.add(node)
        self._tour.append(~node)
        return cut or cut_after_fold


def _forced(round: Round, ahead: _Lookahead) -> Action | None:
    """What a player does for whom the lookahead has no room."""
    seat = round.queue[0]
    if round.faced[seat] is None and ahead.entrants <= 0:
        return FOLD if round.to_call(seat) else CALL
    if not ahead.raises or sum([round.faced[other] == round.price for other in round.live]) < _CROWD:
        return None
    cheap = round.faced[seat] is not None and round.to_call(seat) <= _CHEAP * pot_after_call(round)
    return CALL if cheap else FOLD


def _allowed(round: Round, actions: list[Action], ahead: _Lookahead) -> list[Action]:
    players = len({*entered(round), round.queue[0]})
    if ahead.raises < _RAISES.get(min(players, max(_RAISES)), _MOST_RAISES):
        return actions
    committed = COMMITTED * effective_stack(round)
    return [action for action in actions if action.kind != "raise" or action.to > committed]
