"""How long `nash` takes to decide on one core, and in how much memory, against bets of every size.

Each decision is timed twice: as a table meets it, and in a process that has kept nothing of the hand.
"""

import sys
import time
from random import Random

import numpy as np
import psutil
from _race import processor
from _table import hands_between

from sidepot import Action, Bot, View
from sidepot.bots.nash import Nash, ranges
from sidepot.play import warm_up
from sidepot.rules import GAMES

HANDS = 120
MEDIAN, WORST, MEGABYTES = (0.5, 0.5, 2, 0.5), 6, 1000
TIMES: list[list[tuple[float, float]]] = [[] for _ in MEDIAN]
RANDOM = Random(1002)


class Timed(Nash):
    def decide(self, view: View) -> Action | dict[Action, float]:
        began = time.thread_time()
        super().decide(view)
        warm = time.thread_time()
        ranges.REPLAY.forget()
        answer = super().decide(view)
        TIMES[view.street].append((warm - began, time.thread_time() - warm))
        return answer


class Odd(Bot):
    def decide(self, view: View) -> Action:
        return view.raise_by_pot(RANDOM.uniform(0.1, 1.2)) if RANDOM.random() < 0.4 else Action.call()


def main() -> bool:
    warm_up([Nash], GAMES["nlhe"])
    for _ in hands_between([Timed(), Odd()], "nlhe", HANDS, RANDOM):
        pass
    for _ in hands_between([Nash(), Odd()], "nlhe", HANDS, RANDOM):
        pass  # fills its cache
    megabytes, met = psutil.Process().memory_info().rss / 1e6, []
    print(f"{processor()}; {megabytes:.0f} MB")
    for street, times, most in zip(GAMES["nlhe"].streets, map(np.array, TIMES), MEDIAN, strict=True):
        (median, cold), (worst, coldest) = 1000 * np.median(times, axis=0), 1000 * times.max(axis=0)
        afresh = f"afresh {cold:.1f} and {coldest:.0f} ms"
        print(f"{street}: median {median:.1f} ms, worst {worst:.0f} ms; {afresh}; {len(times)} decisions")
        met.append(median < 1000 * most and coldest < 1000 * WORST)
    return all(met) and megabytes < MEGABYTES


if __name__ == "__main__":
    sys.exit(not main())
