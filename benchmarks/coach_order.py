"""Does value lost put bots in the order of their results? Each plays `tight` heads-up, and is graded by the coach."""

from itertools import combinations
from random import Random

import numpy as np
from _turns import seated, turns

from sidepot import match
from sidepot.coach.search.decision import search_decision

OPPONENT, PLAYERS = "tight", ("aggressive", "weak", "odds", "conservative", "chump")
GRADED, PLAYED, EFFORT, SEED = 2000, 10_000, 0.1, 2027


def lost_in_a_hand(name: str, number: int) -> float:
    """Every bot gets the same cards, from both seats."""
    seat, random = number % 2, Random(f"{SEED} {number // 2}")
    bots, dealer, start = seated("nlhe", [OPPONENT, name] if seat else [name, OPPONENT], random)
    own = [(hand.view(seat), act.action) for hand, act in turns(bots, dealer, start, random) if act.seat == seat]
    return sum(search_decision(view, bots, action, EFFORT).loss(action) for view, action in own)


def main() -> None:
    print("Big blinds per 100 hands, with 95% intervals.\n\n| Bot | Result | Value lost |\n| --- | --- | --- |")
    rows = []
    for name in PLAYERS:
        score = match([name, OPPONENT], hands=PLAYED, seed=SEED).bots[0]
        losses = 100 * np.array([lost_in_a_hand(name, number) for number in range(GRADED)])
        rows.append((name, score.bb_per_100, score.ci95, losses.mean()))
        lost = f"{losses.mean():.0f} ± {1.97 * losses.std(ddof=1) / GRADED**0.5:.0f}"
        print(f"| `{name}` | {score.bb_per_100:+.0f} ± {score.ci95:.0f} | {lost} |", flush=True)
    clear = [(one, other) for one, other in combinations(rows, 2) if abs(one[1] - other[1]) > one[2] + other[2]]
    wrong = [f"{one[0]} and {other[0]}" for one, other in clear if (one[1] > other[1]) != (one[3] < other[3])]
    print(f"\n{len(clear)} pairs clearly differ in their results. In the wrong order: {', '.join(wrong) or 'none'}.")


if __name__ == "__main__":
    main()
