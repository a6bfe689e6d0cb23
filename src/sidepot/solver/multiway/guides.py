"""A place in a solve of an earlier decision, which answers a real one that is much the same."""

from typing import NamedTuple

from sidepot.rules import Action
from sidepot.rules.betting import Round
from sidepot.solver.core.point import close, size_of
from sidepot.solver.multiway.solved import SolvedDecision


class Guide(NamedTuple):
    solved: SolvedDecision
    node: int = 0

    @property
    def trusted(self) -> bool:
        return self.node in self.solved.tree.trusted

    def after(self, nth: int) -> "Guide":
        return Guide(self.solved, self.solved.tree.children(self.node)[nth])

    def fits(self, round: Round, actions: list[Action]) -> bool:
        tree = self.solved.tree
        own, theirs = tree.rounds[self.node], [tree.actions[child] for child in tree.children(self.node)]
        if [action.kind for action in theirs] != [action.kind for action in actions] or not alike(round, own):
            return False
        return all(close(size_of(round, one), size_of(own, other)) for one, other in zip(actions, theirs, strict=True))


def alike(first: Round, second: Round) -> bool:
    """Is it much the same decision, whatever the stakes, and however many have folded?"""
    (order, amounts), (other_order, other_amounts) = _outline(first), _outline(second)
    return order == other_order and all(map(close, amounts, other_amounts))


def _outline(round: Round) -> tuple[object, list[float]]:
    totals = [round.stacks[seat] + round.bets[seat] for seat in round.live]
    matched = sorted(totals)[-2]
    amounts = [round.pot, *(round.bets[seat] for seat in round.live), *(min(total, matched) for total in totals)]
    order = [round.live.index(seat) for seat in round.queue], [seat in round.active for seat in round.live]
    return (round.rules.game, order), [amount / round.rules.min_bet for amount in amounts]
