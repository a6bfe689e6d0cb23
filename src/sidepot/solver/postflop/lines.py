"""Lines of play through a tree, such as `"check, bet 100, call, 2s"`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self, TypeAlias

import numpy as np

from sidepot.cards.card import DECK, Card, Cards, parse_cards
from sidepot.cards.holdings import HOLDINGS, INDEX, Weights
from sidepot.errors import IllegalError, InvalidError, SidepotError, quoted
from sidepot.rules import Action
from sidepot.rules.betting import Round
from sidepot.solver.core.boards import Numbers
from sidepot.solver.core.layout import GameLayout
from sidepot.solver.core.tree import DEAL, FIRST, FOLDED, KIND, SHOWDOWN, Tree

Step: TypeAlias = Action | Card
LineLike: TypeAlias = str | Iterable[Step | str]


def steps_of(line: LineLike) -> list[Step | str]:
    return [step for step in map(str.strip, line.split(",")) if step] if isinstance(line, str) else list(line)


def name_of(action: Action, round: Round) -> str:
    """As a player would say it, where the betting stands at `round`."""
    if action.kind == "raise":
        return f"{'raise' if round.price else 'bet'} {action.to}"
    return "check" if action.kind == "call" and not round.to_call(round.queue[0]) else action.kind


@dataclass(frozen=True)
class Place:
    """A node of a tree, on a board."""

    tree: Tree
    cards: Cards
    node: int

    @property
    def kind(self) -> int:
        kind = int(self.tree.flat.nodes[self.node, KIND])
        return DEAL if kind == SHOWDOWN and len(self.cards) < 5 else kind  # a tree may end before the hand does

    @property
    def round(self) -> Round:
        return self.tree.rounds[self.node]

    @property
    def actions(self) -> list[Action]:
        return [self.tree.actions[child] for child in self.tree.children(self.node)]

    def follow(self, line: LineLike) -> Self:
        place = self
        for step in steps_of(line):
            place = place.after(place.read(step))
        return place

    def read(self, step: Step | str) -> Step:
        """A step that can be taken here."""
        if self.kind == DEAL:
            try:
                (card,) = parse_cards([step] if isinstance(step, Card) else str(step))
            except (SidepotError, ValueError):
                raise InvalidError(f"a card comes next, not {quoted(step)}") from None
            if card in self.cards:
                raise IllegalError(f"{card} is already on the board")
            return card
        if self.kind >= FOLDED:
            raise IllegalError(f"the hand is over before {quoted(step)}")
        said = " ".join(str(step).lower().replace("all-in", "allin").split())
        seat = self.round.queue[0]
        for action in self.actions:
            names = {
                str(action),
                name_of(action, self.round),
                *((f"bet {action.to}", f"raise {action.to}") * bool(action.to)),
            }
            if said in names or (said == "allin" and action.to == self.round.stacks[seat] + self.round.bets[seat]):
                return action
        choices = ", ".join(name_of(action, self.round) for action in self.actions)
        raise IllegalError(f"the tree has no {quoted(step)} there: choose from {choices}")

    def after(self, step: Step) -> Self:
        if not isinstance(step, Action):
            raise InvalidError(
                "a quick solve has only its first street to lock: solve exactly, or start on this street"
            )
        return replace(self, node=int(self.tree.flat.nodes[self.node, FIRST]) + self.actions.index(step))


@dataclass(frozen=True)
class ExactPlace(Place):
    """A place in a laid-out game, with the stored board that stands for its real one."""

    game: GameLayout
    entry: int  # the node at which this street began
    board: int
    swap: Numbers  # from real cards to the stored board's

    @classmethod
    def root(cls, game: GameLayout) -> Self:
        cards = tuple([DECK[card] for card in game.boards.cards[0]])
        return cls(game.tree, cards, 0, game, 0, 0, np.arange(52))

    def holdings(self, player: int) -> Numbers:
        """Which of the 1,326 real holdings each of the stored board's hands stands for."""
        real = np.argsort(self.swap)[self.game.boards.held(self.board, player)]
        return INDEX[real[:, 0], real[:, 1]]

    def spread(self, player: int, numbers: Weights, otherwise: float) -> Weights:
        """From numbers by the stored board's hands to numbers by holding."""
        holdings, whole = self.holdings(player), np.full((len(HOLDINGS), *numbers.shape[1:]), otherwise)
        whole[holdings] = numbers[: len(holdings)]
        return whole

    def after(self, step: Step) -> Self:
        if isinstance(step, Action):
            return super().after(step)
        first, swaps = int(self.tree.flat.nodes[self.node, FIRST]), self.game.boards.swaps[self.board]
        swap = swaps[swaps[:, self.swap[step]].argmin()][self.swap]
        board = self.game.boards.next[self.board][int(swap[step])]
        return replace(self, cards=(*self.cards, step), node=first, entry=first, board=board, swap=swap)
