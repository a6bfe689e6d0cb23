"""The drill for one leak: the preflop trainer at its situation, or else the person's own hands that show it."""

from random import Random

from msgspec.structs import replace

from sidepot.coach.drills.puzzle import Puzzle, second_chance
from sidepot.coach.drills.spot import DrillSpot
from sidepot.coach.drills.trainer_plan import plan_for
from sidepot.coach.leaks.counting import LeakKey
from sidepot.web.people.accounts.models import User
from sidepot.web.study.review.leak_examples import examples, moment_in

PREFIX = "leak-"  # of the drill's key, before the leak's


def leak_in(drill: str) -> LeakKey | None:
    return LeakKey.read(drill.removeprefix(PREFIX)) if drill.startswith(PREFIX) else None


def ask_about(user: User, key: LeakKey, random: Random) -> Puzzle:
    from sidepot.coach.drills.trainer import deal_question  # brings in Numba

    moment = moment_in(user, random.choice(examples(user, key)), key)
    if not moment.decision.by_prizes and (plan := plan_for(key, moment.view)):
        return deal_question(plan, random)
    spot = DrillSpot.of(moment.entry.view(), moment.entry.opponents(), moment.decision.event)
    puzzle = second_chance(spot, moment.decision, random)
    # The answer is graded in full, which may overturn a first grade.
    return replace(puzzle, made="") if moment.decision.basis == "chart" else puzzle
