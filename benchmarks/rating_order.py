"""Does the rating put the bots in the order of their results? Each sits with five `nash-fast`, as it is rated at six.

`python benchmarks/rating_order.py [--hands N] [--seed N] [BOT...]`, after `scripts/rate-decisions`.
"""

import argparse
from itertools import combinations

from sidepot import match
from sidepot.coach.course.rating import SEATS, bot_ratings


def main() -> None:
    ratings = bot_ratings()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=list(ratings))
    parser.add_argument("--hands", type=int, default=1200)
    parser.add_argument("--seed", type=int, default=2028)
    asked = parser.parse_args()
    print("Big blinds per 100 hands, with 95% intervals.\n\n| Bot | Result | Rating |\n| --- | --- | --- |")
    results = {}
    for name in asked.bots:
        score = results[name] = match([name, *["nash-fast"] * (SEATS - 1)], hands=asked.hands, seed=asked.seed).bots[0]
        rated = f"{ratings[name].lost:.0f} ({ratings[name].low:.0f} to {ratings[name].high:.0f})"
        print(f"| `{name}` | {score.bb_per_100:+.0f} ± {score.ci95:.0f} | {rated} |", flush=True)
    best_first = sorted(results, key=lambda name: -results[name].bb_per_100)
    clear = [
        (better, worse)
        for better, worse in combinations(best_first, 2)
        if results[better].bb_per_100 - results[worse].bb_per_100 > results[better].ci95 + results[worse].ci95
    ]
    wrong = [f"{better} and {worse}" for better, worse in clear if ratings[better].lost >= ratings[worse].lost]
    print(f"\n{len(clear)} pairs clearly differ in their results. In the wrong order: {', '.join(wrong) or 'none'}.")


if __name__ == "__main__":
    main()
