"""How long the meter and a graded decision take on one core, over decisions from hands between bots."""

import time
from random import Random

import numpy as np
from _turns import seated, turns
from threadpoolctl import threadpool_limits

from sidepot import read_meter
from sidepot.bots import BOTS, DEFAULT_LINEUP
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


def timed(game: str, names: tuple[str, ...], count: int, random: Random) -> list[tuple[float, float, float]]:
    """The seconds for the meter and for a grade, and the error of the value of the choice played, in pots."""
    found: list[tuple[float, float, float]] = []
    while len(found) < count:
        hero = random.randrange(len(names))
        order = names[-hero:] + names[:-hero]
        bots, dealer, start = seated(game, [name.replace("?", "pro") for name in order], random)
        for hand, act in turns(bots, dealer, start, random):
            if act.seat == hero and random.random() < 0.5:
                view, known = hand.view(hero), [BOTS[name]() if name in BOTS else None for name in order]
                began = time.process_time()
                read_meter(view, known)
                between = time.process_time()
                decision = grade(view, known, act.action)
                error = np.median([choice.error for choice in decision.choices if choice.action.kind != "fold"])
                found.append((between - began, time.process_time() - between, error * view.big_blind / view.pot))
    return found[:count]


def main() -> None:
    print("Medians, and in brackets the slowest.\n\n| Table | Meter | Grade | Standard error |\n" + "| --- " * 4 + "|")
    for title, game, names in TABLES:
        timed(game, names, 1, Random(0))  # loads the kernels
        found = np.array(timed(game, names, DECISIONS, Random(1)))
        (meter, graded, error), (most, longest, _) = np.median(found, axis=0), found.max(axis=0)
        times = f"{1000 * meter:.0f} ms ({1000 * most:.0f}) | {graded:.2f} s ({longest:.1f})"
        print(f"| {title} | {times} | {error:.0%} of the pot |", flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
