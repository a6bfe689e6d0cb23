"""How long the meter, a hint and a grade take on one core, over decisions from hands between bots."""

import time
from functools import partial
from random import Random

import numpy as np
from _turns import seated, turns
from threadpoolctl import threadpool_limits

from sidepot import read_meter
from sidepot.bots import BOTS, DEFAULT_LINEUP
from sidepot.coach.advice import hint
from sidepot.coach.grades import grade

DECISIONS = 15
# The first bot's decisions are graded. "?" is `pro`, which the coach is not told.
TABLES = [
    ("No-limit, heads-up", "nlhe", ("odds", "aggressive")),
    ("No-limit, the usual six seats", "nlhe", ("odds", *DEFAULT_LINEUP)),
    ("No-limit, against `pro`", "nlhe", ("odds", "pro")),
    ("No-limit, five strangers", "nlhe", ("odds", *"?????")),
    ("Omaha, three seats", "plo", ("odds", "odds", "chump")),
    ("Draw, heads-up", "draw", ("nasty", "mirror")),
]


def timed(game: str, names: tuple[str, ...], count: int, random: Random) -> list[tuple[float, ...]]:
    """The street, and the seconds for the meter, a hint and then a grade, which finds the hint's solve done."""
    found: list[tuple[float, ...]] = []
    while len(found) < count:
        hero = random.randrange(len(names))
        order = names[-hero:] + names[:-hero]
        bots, dealer, start = seated(game, [name.replace("?", "pro") for name in order], random)
        for hand, act in turns(bots, dealer, start, random):
            if act.seat == hero and random.random() < 0.5:
                view, known = hand.view(hero), [BOTS[name]() if name in BOTS else None for name in order]
                clock = [time.process_time()]
                for ask in (read_meter, hint, partial(grade, played=act.action)):
                    ask(view, known)
                    clock.append(time.process_time())
                found.append((view.street, *np.diff(clock)))
    return found[:count]


def shown(seconds: np.ndarray) -> str:
    return f"{1000 * np.median(seconds):,.0f} ({1000 * seconds.max():,.0f})" if len(seconds) else ""


def main() -> None:
    print("Milliseconds: medians, and in brackets the slowest.\n")
    print("| Table | Meter | Hint, first street | Hint, later | Grade |\n" + "| --- " * 5 + "|")
    for title, game, names in TABLES:
        timed(game, names, 4, Random(0))  # loads the kernels
        street, meter, hinted, graded = np.array(timed(game, names, DECISIONS, Random(1))).T
        columns = map(shown, (meter, hinted[street == 0], hinted[street > 0], graded))
        print(f"| {title} | {' | '.join(columns)} |", flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
