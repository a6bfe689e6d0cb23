"""The betting of a street after the flop: its menu, and how far it is followed from one decision.

With more players the tree leaves more out. A real decision that it left out, or cut short, is solved afresh.
"""

from sidepot.rules import Action
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.betting import Round
from sidepot.rules.sizing import ALL_IN, effective_stack, pot_after_call
from sidepot.solver.core.sizes import COMMITTING
from sidepot.solver.multiway.tree import BettingTree, Since

# Shares of the pot. Bets are by the number of cards on the board.
_BETS = {3: (0.33, 0.75), 4: (0.4, 0.8), 5: (0.4, 0.9)}
_CROWDED_BET, _RAISE = 0.5, 0.6
_LARGEST_SHOVE, _LARGEST_CROWDED_SHOVE = 2.5, 1.2
_FEW, _SEVERAL = 3, 4  # players with chips
_CALLERS = 2  # of each bet, among more than `_SEVERAL` players
_MOST_RAISES = 4  # with the bet
_CHEAP = 0.1  # of the pot: a player who is left no choice calls up to this, and else folds


def menu(round: Round, board_cards: int) -> list[Action]:
    """For the seat to act, from the least in to the most."""
    few = len(round.active) <= _FEW
    shares = [_RAISE] if round.price else [*_BETS[board_cards]] if few else [_CROWDED_BET]
    depth = (effective_stack(round) - round.price) / max(pot_after_call(round), 1)
    if depth <= (_LARGEST_SHOVE if len(round.active) == 2 else _LARGEST_CROWDED_SHOVE):
        shares.append(ALL_IN)
    return [FOLD] * bool(round.to_call(round.queue[0])) + [CALL, *COMMITTING.menu(round, shares)]


class StreetTree(BettingTree):
    def __init__(self, root: Round, actions: list[Action], board_cards: int, past_fold: bool) -> None:
        self._root, self._players = root, len(root.active)
        super().__init__(root, actions, board_cards, past_fold)
        # A fresh solve would call with all of its bluff-catchers or with none, so this is followed where it fits.
        self.trusted = set(range(len(self.rounds)))

    def _menu(self, round: Round) -> list[Action]:
        return menu(round, self.board_cards)

    def _forced(self, round: Round, since: Since) -> Action | None:
        seat = round.queue[0]
        if self._players <= _FEW or seat == self._root.queue[0] or not round.to_call(seat):
            return None
        callers, cold = self._callers(round, since), not round.bets[seat] and self._wagers(since) > 1
        if self._players > _SEVERAL:
            no_room = callers >= (1 if cold else _CALLERS)
        else:
            no_room = cold and since.raises > 1 and callers > 0
        if not no_room:
            return None
        return CALL if round.to_call(seat) <= _CHEAP * pot_after_call(round) else FOLD

    def _allowed(self, round: Round, actions: list[Action], since: Since) -> list[Action]:
        if self._has_room_to_raise(round, since):
            return actions
        return [action for action in actions if action.kind != "raise"]

    def _has_room_to_raise(self, round: Round, since: Since) -> bool:
        wagers, few, crowded = self._wagers(since), self._players <= _FEW, self._players > _SEVERAL
        if wagers == 0:
            return True
        if wagers == 1:
            return not crowded or self._callers(round, since) <= (0 if since.raises else 1)
        if len(round.active) > 2:
            return wagers == 2 and few
        return wagers < _MOST_RAISES if few else wagers == 2 and (not crowded or since.raises == 1)

    def _wagers(self, since: Since) -> int:
        """Bets and raises, with one for all those before the root."""
        return since.raises + bool(self._root.price)

    def _callers(self, round: Round, since: Since) -> int:
        """Of the price, since the root."""
        return _matched(round) - (1 if since.raises else _matched(self._root))


def _matched(round: Round) -> int:
    return sum([round.faced[seat] == round.price for seat in round.live])
