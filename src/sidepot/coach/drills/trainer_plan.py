"""What a player has chosen to practise in the preflop trainer."""

from dataclasses import dataclass
from typing import NamedTuple

from sidepot.coach.leaks import habits
from sidepot.coach.leaks.counting import LeakKey
from sidepot.errors import InvalidError
from sidepot.rules import View
from sidepot.rules.positions import seat_positions
from sidepot.rules.sizing import effective_stack

BLINDS = ("SB", "BB")
POSITIONS = {  # by the number of seats, in the order of acting
    6: ("UTG", "HJ", "CO", "BTN", *BLINDS),
    9: ("UTG", "UTG+1", "UTG+2", "LJ", "HJ", "CO", "BTN", *BLINDS),
    2: ("BTN", "BB"),
}
STACKS, SHORT_STACKS = (100, 50, 30), (8, 10, 12, 15)  # big blinds


class TrainerSituation(NamedTuple):
    title: str
    about: str
    never: str = ""  # why some positions don't meet it


SITUATIONS = {
    "open": TrainerSituation("Open", "Everyone has folded to you.", "the big blind never opens"),
    "facing": TrainerSituation(
        "Face an open", "One player has raised before you.", "only seats between the first and the blinds face an open"
    ),
    "3-bet": TrainerSituation(
        "Face a 3-bet", "You opened, and were raised again.", "the big blind has no open to be 3-bet"
    ),
    "blind": TrainerSituation(
        "Defend a blind", "You are in a blind, against one raise.", "only SB and BB defend a blind"
    ),
    "shove": TrainerSituation("Shove or fold", "With 8 to 15 big blinds: go all-in, or call one."),
}


@dataclass(frozen=True)
class TrainerPlan:
    seats: int = 6
    stack: int = 100  # in all but shove or fold
    ante: bool = False
    positions: tuple[str, ...] = POSITIONS[9]
    situations: tuple[str, ...] = tuple(SITUATIONS)
    opener: str = ""  # the position of the raiser to be faced, or empty for any

    def positions_in(self, situation: str) -> list[str]:
        """The chosen ones that can meet it."""
        order = POSITIONS[self.seats]
        able = {
            "open": order[:-1],
            "facing": [position for position in order[1:] if position not in BLINDS],
            "3-bet": order[:-1],
            "blind": [position for position in order if position in BLINDS],
            "shove": order,
        }
        return [position for position in able[situation] if position in self.positions]

    def check(self) -> None:
        if not set(self.positions) & set(POSITIONS[self.seats]):
            raise InvalidError(f"choose a position: a table of {self.seats} has {', '.join(POSITIONS[self.seats])}")
        if not any(map(self.positions_in, self.situations)):
            reasons = "; ".join(SITUATIONS[situation].never for situation in self.situations)
            raise InvalidError(f"those positions never meet those situations: {reasons}")


def nearest_table(view: View) -> tuple[int, int, bool]:
    """The seats, the stack and the ante of the trainer's table that is most like this one."""
    setup, depth = view.state.setup, effective_stack(view.state.round) / view.big_blind
    seats = min((seats for seats in POSITIONS if seats >= len(setup.stacks)), default=max(POSITIONS))
    return seats, min(STACKS, key=lambda stack: abs(stack - depth)), any(setup.antes)


def plan_for(leak: LeakKey, view: View) -> TrainerPlan | None:
    """To drill a leak that was shown in this decision. None where the trainer has no such spot."""
    situation = habits.SITUATIONS[leak.situation]
    if not situation.trainer or view.game != "nlhe":
        return None
    own, opener = seat_positions(view.state.setup)[view.seat], leak.place if situation.places == "opener" else ""
    plan = TrainerPlan(*nearest_table(view), (own,), (situation.trainer,), opener)
    order = POSITIONS[plan.seats]
    fits = plan.positions_in(situation.trainer) and (not opener or opener in order[: order.index(own)])
    return plan if fits else None
