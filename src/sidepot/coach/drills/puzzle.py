"""A question about a spot, and the verdict on an answer."""

from random import Random
from typing import TYPE_CHECKING

from msgspec import Struct

from sidepot.coach.drills.chart_spot import ChartKey
from sidepot.coach.drills.spot import DrillSpot, move_with_suits, other_suits
from sidepot.coach.results import Against, Decision
from sidepot.errors import InvalidError
from sidepot.history.phh.notation import read_event
from sidepot.play.scene import choices
from sidepot.rules import Act, Action, View

if TYPE_CHECKING:
    from sidepot.coach.advice import Advice

READ_QUESTION = "What wins most from these opponents?"


class Puzzle(Struct, frozen=True):
    """With `answers`, a quiz. Without, the answer is a move, which the coach grades."""

    spot: DrillSpot
    question: str = "What do you do?"
    answers: tuple[str, ...] = ()
    right: int = 0
    why: str = ""
    sizes: tuple[int, ...] = ()  # of the bets and raises to offer, where the coach has already picked some
    chart: ChartKey | None = None  # in the preflop trainer, where more than one answer may be right
    read: bool = False  # a sound move is wrong too, where these opponents clearly call for another
    # Moves, in PHH's notation, from the hand that it comes from.
    made: str = ""  # the one that was made there, which is always wrong
    reads: tuple[str, ...] = ()  # what the tip suggested, which is always right
    version: int = 1


class Verdict(Struct, frozen=True):
    right: bool
    picked: int | None = None  # in a quiz
    decision: Decision | None = None


def sizes_in(searched: "Decision | Against | Advice") -> tuple[int, ...]:
    return tuple(choice.action.to for choice in searched.choices if choice.action.kind == "raise")


def second_chance(spot: DrillSpot, decision: Decision, random: Random) -> Puzzle:
    """A mistake or a missed read, asked again in other suits."""
    suits, hole = other_suits(random), spot.view().hole
    spot, made = spot.with_suits(suits), str(move_with_suits(decision.played, hole, suits))
    if decision.mark != "missed read" or decision.against is None:
        return Puzzle(spot, sizes=sizes_in(decision), made=made)
    reads = (str(move_with_suits(decision.read, hole, suits)),) if decision.read else ()
    return Puzzle(spot, READ_QUESTION, sizes=sizes_in(decision.against), read=True, made=made, reads=reads)


def moves(view: View, sizes: tuple[int, ...] = ()) -> list[Action]:
    """The bets to choose among. Any other legal size is an answer too."""
    legal = choices(view)
    assert legal is not None
    usual = [preset.to for preset in legal.presets] or [view.min_raise_to or 0]
    raises = [Action.raise_to(to) for to in sorted({to for to in sizes or usual if to})]
    return [*[Action.fold()] * bool(view.to_call), Action.call(), *raises]


def read_move(text: str, view: View) -> Action:
    """From PHH's notation, such as "cbr 300"."""
    if not isinstance(event := read_event(f"p1 {text[:100]}"), Act) or event.action.kind == "face":
        raise InvalidError("choose a move")
    view.require_legal(event.action)
    return event.action


def read_choice(text: str, answers: int) -> int:
    """The number of one of so many answers, from 0."""
    if text not in map(str, range(answers)):
        raise InvalidError("choose one of the answers")
    return int(text)


def judge(puzzle: Puzzle, answer: str) -> Verdict:
    """`answer` is a move, or in a quiz the number of an answer, from 0."""
    if puzzle.answers:
        picked = read_choice(answer, len(puzzle.answers))
        return Verdict(puzzle.chart.allows(picked) if puzzle.chart else picked == puzzle.right, picked)
    from sidepot.coach.grades import grade  # brings in Numba, which the room's start need not wait for

    view = puzzle.spot.view()
    decision = grade(view, puzzle.spot.opponents(), read_move(answer, view))
    return Verdict(_is_right(puzzle, decision), decision=decision)


def _is_right(puzzle: Puzzle, decision: Decision) -> bool:
    if (move := str(decision.played)) == puzzle.made:
        return False
    return move in puzzle.reads or not (decision.erred or (puzzle.read and decision.mark == "missed read"))
