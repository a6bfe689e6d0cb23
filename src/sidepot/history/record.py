"""A hand as a file tells it, and its replay through the rules."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from sidepot.errors import SidepotError, quoted
from sidepot.history.notation import read_event
from sidepot.rules import Act, Action, Event, Hand, Setup, State


class ActionError(SidepotError):
    """One action of a hand is at fault. `number` counts from 1."""

    def __init__(self, number: int, action: str, rule: str) -> None:
        super().__init__(f"action {number} {quoted(action.strip())}: {rule}")
        self.number = number


class Record(NamedTuple):
    setup: Setup
    actions: Sequence[str]
    finishing_stacks: Sequence[float] | None = None  # what the file claims

    def replay(self) -> Hand:
        """Plays every action as written. Nothing is added to repair a hand, and it may stop unfinished."""
        hand = Hand.start(self.setup)
        for number, action in enumerate(self.actions, 1):
            try:
                event = read_event(action)
                remark = action.lstrip().startswith("#") and not self.setup.rules.faces
                if event and not remark and not _is_idle_check(hand.state, event):
                    hand = hand.apply(event)
            except SidepotError as error:
                raise ActionError(number, action, str(error)) from None
        return hand

    def disagrees_with(self, state: State) -> bool:
        """By a whole chip or more: some files split an odd chip in halves."""
        if self.finishing_stacks is None or not state.over:
            return False
        return any(
            1 <= abs(claimed - stack) < inf for claimed, stack in zip(self.finishing_stacks, state.stacks, strict=True)
        )


def _is_idle_check(state: State, event: Event) -> bool:
    """Some programs give a turn to the last player with chips, who has nothing to call and nobody to bet at."""
    if state.actor is not None or not isinstance(event, Act) or event.action != Action.call():
        return False
    return (
        event.seat in state.to_show
        and state.stacks[event.seat] > 0
        and state.round.faced[event.seat] is None
        and isinstance(state.events[-1], Act)
    )
