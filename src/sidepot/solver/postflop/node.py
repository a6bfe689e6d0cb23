"""One point in a solution, as its users see it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from propcache import cached_property

from sidepot.cards.card import DECK, Card, Cards, mask_of
from sidepot.cards.equity.by_holding import equity_by_holding
from sidepot.cards.equity.exact.sweep import unblocked_weight
from sidepot.cards.holdings import HOLDINGS, MASKS, Weights
from sidepot.errors import InvalidError, quoted
from sidepot.rules import Action
from sidepot.solver.core.sizes import PLAYERS
from sidepot.solver.core.tree import DEAL, FOLDED
from sidepot.solver.postflop.lines import LineLike, Place, Step, name_of, steps_of

Side = Literal["oop", "ip"]


class Locked(NamedTuple):
    """Which hands a solve held to a strategy."""

    sides: tuple[int, ...]  # all of them, everywhere
    by_place: Mapping[tuple[Cards, int], NDArray[np.bool_]]  # by board and node of the first tree, and holding


class Node(ABC):
    """Arrays have a row for each of the 1,326 `HOLDINGS`, with NaN for those that the solve has no answer for."""

    def __init__(self, place: Place, ranges: Weights, line: tuple[str, ...], locked: Locked) -> None:
        self._place, self._ranges, self._locked = place, ranges, locked
        self.line = line

    @property
    def player(self) -> Side | None:
        """Who is to act, if anyone."""
        return ("oop", "ip", None)[min(self._place.kind, FOLDED)]

    @property
    def board(self) -> Cards:
        return self._place.cards

    @property
    def pot(self) -> int:
        """Includes the bets on the table."""
        return self._place.round.pot

    @property
    def stacks(self) -> tuple[int, ...]:
        return self._place.round.stacks

    @property
    def bets(self) -> tuple[int, ...]:
        return self._place.round.bets

    @property
    def actions(self) -> list[Action]:
        return self._place.actions

    @property
    def names(self) -> list[str]:
        """The actions in words, such as `"check"` and `"bet 100"`."""
        return [name_of(action, self._place.round) for action in self.actions]

    @property
    def cards(self) -> Cards:
        """Those that can come, where one is dealt next."""
        return tuple([card for card in DECK if card not in self.board]) if self._place.kind == DEAL else ()

    @cached_property
    def strategy(self) -> Weights:
        """The odds of each action."""
        return self._strategy() if self.player else np.zeros((len(HOLDINGS), 0))

    @property
    def locked(self) -> NDArray[np.bool_]:
        """Which holdings of the player to act were held to their strategy here, and so may not play their best."""
        everywhere = np.full(len(HOLDINGS), self._place.kind in self._locked.sides)
        return np.asarray(self._locked.by_place.get((self.board, self._place.node), False) | everywhere)

    def range(self, player: Side) -> Weights:
        """Each holding's starting weight, times the odds that it plays this way. 0 for those not dealt."""
        return np.array(self._ranges[_side(player)])

    def presence(self, player: Side) -> Weights:
        """The chance that the player has each holding here, allowing for the cards that the other may hold."""
        side = _side(player)
        weights = self._ranges[side] * unblocked_weight(self._ranges[1 - side])
        return np.asarray(weights / (weights.sum() or 1))

    @property
    def frequencies(self) -> Weights:
        """How often each action is taken here, over the whole range."""
        return np.asarray(self.presence(self.player or "oop") @ np.nan_to_num(self.strategy))

    def equity(self, player: Side) -> Weights:
        """Against the other's range here, if the board were dealt out."""
        side = _side(player)
        if not (against := self._ranges[1 - side]).any():
            return np.full(len(HOLDINGS), np.nan)
        return np.where(self._answered(side), equity_by_holding(against / against.max(), self.board), np.nan)

    def values(self, player: Side) -> Weights:
        """The chips that each holding can expect to gain from here on, so a fold is worth 0."""
        return self._values(_side(player), [self._place.node])[:, 0]

    @cached_property
    def action_values(self) -> Weights:
        """The same, for each action of the player to act."""
        if self.player is None:
            return np.zeros((len(HOLDINGS), 0))
        return self._values(self._place.kind, list(self._place.tree.children(self._place.node)))

    def after(self, line: LineLike) -> "Node":
        node = self
        for step in steps_of(line):
            node = node._after(node._place.read(step))
        return node

    def _after(self, step: Step) -> "Node":
        if not isinstance(step, Action):
            return self._dealt(step, self._ranges * (MASKS & mask_of([step]) == 0), (*self.line, str(step)))
        ranges = self._ranges.copy()
        ranges[self._place.kind] *= np.nan_to_num(self.strategy[:, self.actions.index(step)])
        return self._played(step, ranges, (*self.line, name_of(step, self._place.round)))

    def _values(self, side: int, nodes: list[int]) -> Weights:
        root, now = self._place.tree.rounds[0], self._place.round
        return np.asarray(root.pot * (self._gains(side, nodes) + 0.5) + root.stacks[side] - now.stacks[side])

    @abstractmethod
    def _strategy(self) -> Weights: ...

    @abstractmethod
    def _answered(self, side: int) -> NDArray[np.bool_]: ...

    @abstractmethod
    def _gains(self, side: int, nodes: list[int]) -> Weights:
        """By holding and node: in the tree's first pots, over an even share."""

    @abstractmethod
    def _played(self, action: Action, ranges: Weights, line: tuple[str, ...]) -> "Node": ...

    @abstractmethod
    def _dealt(self, card: Card, ranges: Weights, line: tuple[str, ...]) -> "Node": ...


def _side(player: str) -> int:
    if player not in PLAYERS:
        raise InvalidError(f'a player is "oop" or "ip", not {quoted(player)}')
    return PLAYERS.index(player)
