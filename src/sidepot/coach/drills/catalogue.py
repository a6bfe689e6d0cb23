"""The ready-made drills."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from random import Random
from typing import NamedTuple

from sidepot.bots.registry import quick_bots
from sidepot.coach.drills import quizzes
from sidepot.coach.drills.dealing import turns
from sidepot.coach.drills.puzzle import READ_QUESTION, Puzzle, sizes_in
from sidepot.coach.drills.spot import DrillSpot
from sidepot.coach.drills.trainer_plan import TrainerPlan

TRAINER = "starting"  # stored with each question and tally
_CANDIDATES = 3


class Drill(NamedTuple):
    title: str
    about: str
    make: Callable[[Random], Puzzle]
    bot: str = ""  # the style that it teaches to beat


def _most_at_stake(spots: Iterator[DrillSpot]) -> Puzzle:
    """The first of a few in which some move is surely a mistake. Where any will do, nothing is learnt."""
    from sidepot.coach.advice import advise  # brings in Numba, which the room's start need not wait for

    for spot in islice(spots, _CANDIDATES):
        advice = advise(spot.view(), spot.opponents(), effort=0.25)
        best = max(choice.ev_bb for choice in advice.choices)
        if any(best - choice.ev_bb - 2 * choice.gap_error > 1 for choice in advice.choices):
            break
    return Puzzle(spot, READ_QUESTION, sizes=sizes_in(advice), read=True)


def _against(bot: str, random: Random) -> Puzzle:
    def spots() -> Iterator[DrillSpot]:
        street = random.choice([1, 2, 3, 3])
        for hand, seat, bots in turns([bot], random):
            if hand.state.street == street:
                yield DrillSpot.of(hand.view(seat), bots)

    return _most_at_stake(spots())


def train(random: Random, plan: TrainerPlan | None = None) -> Puzzle:
    from sidepot.coach.drills.trainer import deal_question  # brings in Numba

    return deal_question(plan or TrainerPlan(), random)


def _bubble(random: Random) -> Puzzle:
    from sidepot.coach.drills.bubble import on_the_bubble  # brings in Numba

    return on_the_bubble(random)


def drills() -> dict[str, Drill]:
    """By key. Every opponent that states its odds at no-limit hold'em has one."""
    basics = {
        "naming": Drill("Name your hand", "Find the best five cards among seven.", quizzes.name_the_hand),
        "reading": Drill("Read the opponent", "Work out what it holds from how it has bet.", quizzes.read_the_opponent),
        "odds": Drill("Pot odds", "Tell when the price of a call is right.", quizzes.pot_odds),
        "bubble": Drill("The bubble", "Shove, call or fold when the next one out wins nothing.", _bubble),
        TRAINER: Drill("Preflop trainer", "Learn the charts: open, defend, face a 3-bet, shove or fold.", train),
    }
    return basics | {
        f"beat-{bot.name}": Drill(f"Beat {bot.title}", bot.description, partial(_against, bot.name), bot.name)
        for bot in quick_bots("nlhe")
        if bot.pure
    }
