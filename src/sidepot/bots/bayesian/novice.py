"""A player who learns its table of odds from profit and loss, by policy gradient."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from sidepot.bots.bayesian.player import CHOICES, ROWS, BayesianPlayer, menu
from sidepot.errors import InvalidError
from sidepot.rules import Act, Action, Hand, Public, View
from sidepot.rules.setup import MAX_CHIPS

_STEP = 0.03  # in a leaning, for a result of the usual size
_FIRMEST = 3.0  # so that it goes on trying everything, and can change its mind
_RECENT = 200  # decisions, over which a row's usual result is taken


class _Row(Struct):
    # The logarithms of its odds, before they are made to sum to 1.
    leanings: Annotated[
        list[Annotated[float, Meta(ge=-_FIRMEST, le=_FIRMEST)]], Meta(min_length=CHOICES, max_length=CHOICES)
    ]
    decisions: Annotated[int, Meta(ge=0, le=10**15)] = 0
    usual: Annotated[float, Meta(ge=-10.0 * MAX_CHIPS, le=10.0 * MAX_CHIPS)] = 0.0  # big blinds won from a decision on
    swing: Annotated[float, Meta(ge=0, le=20.0 * MAX_CHIPS)] = 0.0  # the mean distance from that

    def learn(self, direction: NDArray[np.float64], profit: float) -> None:
        self.decisions += 1
        surprise, weight = profit - self.usual, 1 / min(self.decisions, _RECENT)
        self.usual += weight * surprise
        self.swing += weight * (abs(surprise) - self.swing)
        moved = self.leanings + _STEP * surprise / max(self.swing, 1) * direction
        self.leanings = moved.clip(-_FIRMEST, _FIRMEST).tolist()


class _Memory(Struct):
    format: Literal[1]
    rows: Annotated[list[_Row], Meta(min_length=ROWS, max_length=ROWS)]


class Novice(BayesianPlayer):
    """Knows a good hand but not what to do with it: starts at random, and learns from what it wins and loses."""

    tells = (0.9, 0.05, 0.0, 0.05)

    def odds(self) -> NDArray[np.float64]:
        if self.memory is None:
            return np.full((ROWS, CHOICES), 1 / CHOICES)
        weights = np.exp([row["leanings"] for row in self.memory["rows"]])
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))

    def end_hand(self, view: View) -> None:
        """Leans towards each choice that did better than usual for its row, and away from each that did worse."""
        memory, odds, hole = _read(self.memory), self.odds(), np.array([view.hole], np.uint8)
        for public, action in _decisions(view):
            (actions, becomes), row = menu(public), int(self.rows(hole, public.board)[0])
            if action in actions:  # a chair can change hands
                # Several choices can come to one action, as all four raises do at limit. They share the credit.
                credit = odds[row] * becomes[:, actions.index(action)]
                profit = (view.stacks[view.seat] - public.stacks[view.seat]) / view.big_blind
                memory.rows[row].learn(credit / credit.sum() - odds[row], profit)
        self.memory = msgspec.to_builtins(memory)

    @classmethod
    def check_memory(cls, memory: Any) -> None:
        _read(memory)


def _read(memory: Any) -> _Memory:
    if memory is None:
        return _Memory(1, [_Row([0.0] * CHOICES) for _ in range(ROWS)])
    try:
        return msgspec.convert(memory, _Memory)
    except msgspec.ValidationError as error:
        raise InvalidError(f"it is not a novice's table of odds: {error}") from None


def _decisions(view: View) -> Iterator[tuple[Public, Action]]:
    """This seat's bets, each with the hand as it then stood."""
    hand = Hand.start(view.state.setup)
    for event in view.events:
        if isinstance(event, Act) and event.seat == view.seat and event.action.answers == "bet":
            yield Public(hand.state, view.seat), event.action
            if event.action.kind == "fold":
                return
        hand = hand.apply(event)
