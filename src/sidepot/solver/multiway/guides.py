"""A place in a solve of an earlier decision, which answers a real one that is much the same."""

from abc import abstractmethod
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np
from propcache import cached_property

from sidepot.cards.holdings import Weights
from sidepot.rules import Action
from sidepot.rules.action import FOLD
from sidepot.rules.betting import Round
from sidepot.solver.core.leaves import Floats
from sidepot.solver.core.point import Point, close, same_menu
from sidepot.solver.multiway.solved import SolvedDecision
from sidepot.solver.multiway.tree import BettingTree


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
        return same_menu(round, actions, own, theirs) and alike(round, own)

    def guess(self, tree: BettingTree) -> Floats:
        """By node and hand: its odds for another tree's actions, as far as the two have one shape. The rest are 0."""
        own, odds = self.solved.tree, np.zeros((len(tree.rounds), self.solved.odds.shape[1]), np.float32)
        pairs = [(0, self.node)]
        while pairs:
            node, known = pairs.pop()
            if _players(tree.rounds[node]) == _players(own.rounds[known]):
                like = {_move(own, known, child): child for child in own.children(known)}
                moves = [(child, like.get(_move(tree, node, child))) for child in tree.children(node)]
                pairs += [(child, other) for child, other in moves if other is not None]
            odds[node] = self.solved.odds[known]
        return odds


@dataclass(frozen=True, eq=False)
class GuidedPoint(Point):
    """It follows an earlier decision's solve for as long as that fits and is trusted, and then solves afresh."""

    _guide: Guide | None = field(default=None, repr=False, kw_only=True)

    def _odds(self) -> Weights:
        solved, node = self._place
        return solved.odds[solved.tree.children(node)].T.astype(np.float64)

    def _values(self) -> Weights:
        solved, node = self._place
        return solved.action_values(node).T

    def _after(self, nth: int, round: Round, ranges: Weights) -> Self:
        return replace(self, round=round, ranges=ranges, _own_menu=(), _guide=self._place.after(nth))

    def _after_fold(self) -> Self:
        guide = self._guide.after(0) if self._guide and self._follows and self.actions[0] == FOLD else None
        return replace(self, round=self.round.play(FOLD), _own_menu=(), _guide=guide)

    @cached_property
    def _follows(self) -> bool:
        return self._guide is not None and self._guide.fits(self.round, self.actions)

    @cached_property
    def _place(self) -> Guide:
        return self._guide if self._guide and self._follows and self._guide.trusted else self._root

    @property
    @abstractmethod
    def _root(self) -> Guide:
        """A solve that begins at this decision."""


def _players(round: Round) -> tuple[int, int]:
    return len(round.live), len(round.queue)


def _move(tree: BettingTree, node: int, child: int) -> tuple[str, bool]:
    """Its kind, and whether it is a raise of the whole stack."""
    round, action = tree.rounds[node], tree.actions[child]
    return action.kind, action.to == round.stacks[round.queue[0]] + round.bets[round.queue[0]]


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
