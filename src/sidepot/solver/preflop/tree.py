"""The preflop betting that follows one decision, as far as is worth looking.

Only a few more players may come in, and a crowded pot has few raises.
"""

from sidepot.rules import Action
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.betting import Round
from sidepot.rules.sizing import effective_stack, pot_after_call
from sidepot.solver.core.point import COMMITTED
from sidepot.solver.multiway.tree import BettingTree, Since
from sidepot.solver.preflop.menu import entered, menu

_ENTRANTS = 2  # players who may still come in, and one more where nobody has yet
_CROWD = 3  # players who may go on after a raise, the raiser among them
_RAISES = {4: 2, 5: 1}  # short of all-in, by the players in. Fewer players have `_MOST_RAISES`
_MOST_RAISES = 4
_CHEAP = 0.2  # of the pot: a player who is left no choice calls up to this, and else folds


class PreflopTree(BettingTree):
    """The root's fold is a leaf, since what follows it is a decision of its own."""

    def __init__(self, root: Round, actions: list[Action], shove: bool, brief: bool = False) -> None:
        """`brief` is for when somebody waits. Most of an opening's nodes are three-way, and it cuts those short."""
        self._shove, self._entrants = shove, _ENTRANTS + (not entered(root))
        self._raises = _RAISES | {3: 2} if brief and not entered(root) else _RAISES
        super().__init__(root, actions, board_cards=0, past_fold=False)

    def _menu(self, round: Round) -> list[Action]:
        return menu(round, self._shove)

    def _forced(self, round: Round, since: Since) -> Action | None:
        seat = round.queue[0]
        if round.faced[seat] is None and since.entrants >= self._entrants:
            return FOLD if round.to_call(seat) else CALL
        if not since.raises or sum([round.faced[other] == round.price for other in round.live]) < _CROWD:
            return None
        cheap = round.faced[seat] is not None and round.to_call(seat) <= _CHEAP * pot_after_call(round)
        return CALL if cheap else FOLD

    def _allowed(self, round: Round, actions: list[Action], since: Since) -> list[Action]:
        players = len({*entered(round), round.queue[0]})
        if since.raises < self._raises.get(min(players, max(_RAISES)), _MOST_RAISES):
            return actions
        committed = COMMITTED * effective_stack(round)
        return [action for action in actions if action.kind != "raise" or action.to > committed]
