"""Does value lost put bots in the order of their results? Each plays `nash` heads-up, and is graded by sound play.

`python benchmarks/coach_order.py [--played N] [--graded N] [--workers N]`
"""

import argparse
from itertools import combinations
from random import Random

import numpy as np
from _turns import seated, turns

from sidepot import match
from sidepot.coach.grades import grade

OPPONENT, PLAYERS = "nash", ("tight", "aggressive", "weak", "odds", "conservative", "chump")
GRADED, PLAYED, SEED = 300, 4000, 2027


def lost_in_a_hand(name: str, number: int) -> float:
    """Every bot gets the same cards, from both seats."""
    seat, random = number % 2, Random(f"{SEED} {number // 2}")
    bots, dealer, start = seated("nlhe", [OPPONENT, name] if seat else [name, OPPONENT], random)
    own = [(hand.view(seat), act.action) for hand, act in turns(bots, dealer, start, random) if act.seat == seat]
    return sum(grade(view, [None, None], action).cost_bb for view, action in own)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--played", type=int, default=PLAYED, help="hands, for each bot's result")
    parser.add_argument("--graded", type=int, default=GRADED, help="hands, for its value lost")
    parser.add_argument("--workers", type=int, default=1, help="for the matches")
    given = parser.parse_args()
    print("Big blinds per 100 hands, with 95% intervals.\n\n| Bot | Result | Value lost |\n| --- | --- | --- |")
    # A hand at a time, so that bots who reach the same spot share its solve.
    by_hand = 100 * np.array([[lost_in_a_hand(name, number) for name in PLAYERS] for number in range(given.graded)])
    rows = []
    for name, losses in zip(PLAYERS, by_hand.T, strict=True):
        score = match([name, OPPONENT], hands=given.played, seed=SEED, workers=given.workers).bots[0]
        rows.append((name, score.bb_per_100, score.ci95, losses.mean()))
        lost = f"{losses.mean():.0f} ± {1.97 * losses.std(ddof=1) / given.graded**0.5:.0f}"
        print(f"| `{name}` | {score.bb_per_100:+.0f} ± {score.ci95:.0f} | {lost} |", flush=True)
    clear = [(one, other) for one, other in combinations(rows, 2) if abs(one[1] - other[1]) > one[2] + other[2]]
    wrong = [f"{one[0]} and {other[0]}" for one, other in clear if (one[1] > other[1]) != (one[3] < other[3])]
    print(f"\n{len(clear)} pairs clearly differ in their results. In the wrong order: {', '.join(wrong) or 'none'}.")


if __name__ == "__main__":
    main()
