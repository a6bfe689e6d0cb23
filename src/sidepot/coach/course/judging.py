"""Whether an answer in a lesson is right, and whether a lesson is passed. How the cards fall plays no part."""

from collections.abc import Sequence

from msgspec.structs import replace

from sidepot.bots import find_bot
from sidepot.coach.course.lesson import Exercise, Lesson
from sidepot.coach.drills.puzzle import Puzzle, Verdict, judge, read_choice
from sidepot.coach.drills.spot import DrillSpot
from sidepot.rules import Action, View


def judge_answer(lesson: Lesson, exercise: Exercise, answer: str) -> Verdict:
    """`answer` is the number of a choice, from 0."""
    choices = exercise.turn.choices
    picked = read_choice(answer, len(choices))
    if not exercise.is_a_move:
        return Verdict(choices[picked] == exercise.turn.answer, picked)
    verdict = judge_move(exercise.view(), exercise.deal.bots(), exercise.moves()[picked], lesson.read)
    return replace(verdict, picked=picked)


def judge_move(view: View, bots: Sequence[str | None], move: Action, read: bool) -> Verdict:
    """By sound play alone, or with `read`, by what works against these bots."""
    opponents = [find_bot(bot)() if bot and read else None for bot in bots]
    return judge(Puzzle(DrillSpot.of(view, opponents), read=read), str(move))


def is_passed(lesson: Lesson, verdicts: Sequence[Verdict]) -> bool:
    return len(verdicts) == len(lesson.exercises) and sum(verdict.right for verdict in verdicts) >= lesson.needed
