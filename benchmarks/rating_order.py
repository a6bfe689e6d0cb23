"""Does the rating put the bots in the order of their results? Each sits with five `nash-fast`, as it is rated at six.

`python benchmarks/rating_order.py [--hands N] [--seed N] [BOT...]`, after `scripts/rate-decisions`. Without `--hands`
it plays nothing, and takes what each bot gives away at that table from the measure of its difficulty.
"""

import argparse
from itertools import combinations

from sidepot import match
from sidepot.bots.difficulty import measured
from sidepot.coach.course.rating import SEATS, bot_ratings


def result_of(name: str, hands: int | None, seed: int) -> tuple[float, float]:
    """Big blinds per 100 hands, and half the width of their interval."""
    if hands is None:
        return -measured()[name].bb_per_100, measured()[name].ci95
    score = match([name, *["nash-fast"] * (SEATS - 1)], hands=hands, seed=seed).bots[0]
    return score.bb_per_100, score.ci95


def main() -> None:
    ratings = bot_ratings()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=list(ratings))
    parser.add_argument("--hands", type=int)
    parser.add_argument("--seed", type=int, default=2028)
    asked = parser.parse_args()
    print("Big blinds per 100 hands, with 95% intervals.\n\n| Bot | Result | Rating |\n| --- | --- | --- |")
    won, margin = {}, {}
    for name in asked.bots:
        won[name], margin[name] = result_of(name, asked.hands, asked.seed)
        rated = f"{ratings[name].lost:.0f} ({ratings[name].low:.0f} to {ratings[name].high:.0f})"
        print(f"| `{name}` | {won[name]:+.0f} ± {margin[name]:.0f} | {rated} |", flush=True)
    pairs = combinations(sorted(won, key=won.__getitem__, reverse=True), 2)
    clear = [(better, worse) for better, worse in pairs if won[better] - won[worse] > margin[better] + margin[worse]]
    wrong = [f"{better} and {worse}" for better, worse in clear if ratings[better].lost >= ratings[worse].lost]
    print(f"\n{len(clear)} pairs clearly differ in their results. In the wrong order: {', '.join(wrong) or 'none'}.")


if __name__ == "__main__":
    main()
