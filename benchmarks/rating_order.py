"""Does the rating put the bots in the order of their results against sound play?

`python benchmarks/rating_order.py [--hands N [--against BOT] [--seats N] [--seed N]] [BOT...]`

With `--hands`, each bot plays a match: heads-up against `nash`, unless told otherwise. Without, nothing is played, and
a result is the estimate in difficulty.json of what the bot gives away to five of `nash-fast`.
"""

import argparse
from itertools import combinations

from sidepot import match
from sidepot.bots.difficulty import measured
from sidepot.coach.rating.rating import bot_ratings


def result_of(name: str, asked: argparse.Namespace) -> tuple[float, float]:
    """Big blinds per 100 hands, and half the width of their interval."""
    if asked.hands is None:
        return -measured()[name].bb_per_100, measured()[name].ci95
    score = match([name, *[asked.against] * (asked.seats - 1)], hands=asked.hands, seed=asked.seed).bots[0]
    return score.bb_per_100, score.ci95


def main() -> None:
    ratings = bot_ratings()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=[name for name in ratings if name in measured()])
    parser.add_argument("--hands", type=int)
    parser.add_argument("--against", default="nash")
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--seed", type=int, default=2028)
    asked = parser.parse_args()
    print("Big blinds per 100 hands, with 95% intervals.\n\n| Bot | Result | Rating |\n| --- | --- | --- |")
    won, margin = {}, {}
    for name in asked.bots:
        won[name], margin[name] = result_of(name, asked)
        rated = f"{ratings[name].lost:.0f} ({ratings[name].low:.0f} to {ratings[name].high:.0f})"
        print(f"| `{name}` | {won[name]:+.0f} ± {margin[name]:.0f} | {rated} |", flush=True)
    pairs = combinations(sorted(won, key=won.__getitem__, reverse=True), 2)
    clear = [(better, worse) for better, worse in pairs if won[better] - won[worse] > margin[better] + margin[worse]]
    wrong = [f"{better} and {worse}" for better, worse in clear if ratings[better].lost >= ratings[worse].lost]
    print(f"\n{len(clear)} pairs clearly differ in their results. In the wrong order: {', '.join(wrong) or 'none'}.")


if __name__ == "__main__":
    main()
