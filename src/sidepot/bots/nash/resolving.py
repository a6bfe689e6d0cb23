"""Playing the turn and river by solving them, from both players' ranges and the real pot and stacks."""

from typing import NamedTuple

import numpy as np
from propcache import cached_property

from sidepot.bots.nash.beliefs import MixedAction, cleaned, floored, narrowed
from sidepot.cards.card import mask_of
from sidepot.cards.holdings import Weights
from sidepot.rules import Action, State
from sidepot.rules.betting import Round
from sidepot.rules.sizing import ALL_IN, share_of
from sidepot.solver.core.leaves import Floats
from sidepot.solver.core.sizes import COMMITTING
from sidepot.solver.core.tree import Tree
from sidepot.solver.postflop.river import solve_river
from sidepot.solver.postflop.turn import solve_turn

FLOOR = 0.04  # the share of the other's range that is any two cards, whatever they have done
TURN_ITERATIONS, RIVER_ITERATIONS = 80, 100
_OWN_FLOOR = 1e-5  # so that a holding which it would never have here still gets a settled answer
# Shares of the pot for a bet, and for a raise, by the number of cards on the board. All-in is always on offer.
_MENUS = {4: ((0.5, 1), (1,)), 5: ((0.33, 0.66, 1, 2), (1,))}


class Solved(NamedTuple):
    tree: Tree
    odds: dict[int, Floats]


def wagers(round: Round, board_cards: int) -> list[Action]:
    menu = _MENUS[board_cards]
    return COMMITTING.menu(round, [*(menu[round.full_bets] if round.full_bets < len(menu) else ()), ALL_IN])


class BySolving:
    """One point in a hand. A bet that the street's solve lacks starts a new one, which has it."""

    def __init__(
        self, seat: int, state: State, own: Weights, other: Weights, place: tuple[Solved, int] | None = None
    ) -> None:
        self.seat = seat
        self.state = state
        self.ranges = (own, other)
        if place:
            self._place = place

    @cached_property
    def _place(self) -> tuple[Solved, int]:
        return self._solve(), 0

    @cached_property
    def choice(self) -> MixedAction:
        (tree, odds), node = self._place
        return MixedAction(tuple([tree.actions[child] for child in tree.children(node)]), cleaned(odds[node]))

    def after(self, action: Action, state: State) -> "BySolving":
        round = self.state.round
        own, other = self.ranges
        share = share_of(round, action)
        usual = wagers(round, len(self.state.board))
        known = not share or share in [share_of(round, wager) for wager in usual]
        solved, node = self._place if known else (self._solve(action), 0)
        children = solved.tree.children(node)
        made = [solved.tree.actions[child] for child in children]
        nth = next(nth for nth, one in enumerate(made) if one.kind == action.kind and share_of(round, one) == share)
        odds = cleaned(solved.odds[node])[nth]
        if self.state.actor == self.seat:
            return BySolving(self.seat, state, own * odds, other, (solved, children[nth]))
        other = narrowed(other if node else floored(other, self.state.board, FLOOR), odds)
        return BySolving(self.seat, state, own, other, (solved, children[nth]))

    def dealt(self, state: State) -> "BySolving":
        return BySolving(self.seat, state, *self.ranges)

    def _solve(self, *extra: Action) -> Solved:
        root = self.state.round
        board = self.state.board
        own, other = self.ranges
        tree = Tree(root, [root.unit], lambda round, _: [*wagers(round, len(board)), *(extra if round is root else ())])
        ranges = np.array([floored(own, board, _OWN_FLOOR), floored(other, board, FLOOR)][:: -1 if self.seat else 1])
        if len(board) == 4:
            return Solved(tree, solve_turn(tree, mask_of(board), ranges, TURN_ITERATIONS))
        return Solved(tree, solve_river(tree, board, ranges, RIVER_ITERATIONS))
