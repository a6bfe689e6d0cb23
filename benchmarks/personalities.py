"""Repeats the published four-handed run of 200 hands a thousand times, which makes one run of 200,000.

Takes the number of repeats as an argument. It reports, and has no target to miss.
"""

import sys
from random import Random

import numpy as np
from _hands import profits

from sidepot.bots import BOTS
from sidepot.stats.intervals import half_width

HANDS, SEED = 200, 2005
# Wins, and mean profit a win, from the most wins to the fewest.
PUBLISHED = {
    "aggressive-loose": (68, 8.71),
    "conservative-tight": (59, 10.46),
    "conservative-loose": (39, 9.31),
    "aggressive-tight": (34, 6.62),
}

repeats, random = int(sys.argv[1]) if sys.argv[1:] else 1000, Random(SEED)
bots = [type(name, (BOTS[name],), {"published": True})() for name in PUBLISHED]
runs = np.empty((repeats, HANDS, len(bots)))
for run in runs:
    seating = random.sample(range(len(bots)), len(bots))  # the published one is not known
    run[:, seating] = list(profits([bots[bot] for bot in seating], "spread", HANDS, random))

wins = ((runs > 0) / np.maximum((runs > 0).sum(axis=2, keepdims=True), 1)).sum(axis=1)  # a split pot is shared
a_win, rate = runs.clip(0).sum(axis=1) / (runs > 0).sum(axis=1), 100 * runs.mean(axis=1)


def mean(by_run: np.ndarray) -> str:
    return f"{by_run.mean():.1f} ± {half_width(by_run.var(ddof=1) / repeats, repeats):.1f}"


def spread(by_run: np.ndarray) -> str:
    return "{:.0f} to {:.0f}".format(*np.percentile(by_run, [2.5, 97.5]))


print(f"{repeats * HANDS:,} hands: the mean with its 95% interval (the first run; the middle 95% of runs)")
for bot, (name, published) in enumerate(PUBLISHED.items()):
    print(f"{name}, published {published}")
    for label, figures in {"wins in 200": wins, "profit a win": a_win, "bb/100": rate}.items():
        print(f"  {label}: {mean(figures[:, bot])} ({figures[0, bot]:.1f}; {spread(figures[:, bot])})")

findings = {
    "aggressive-loose wins most often": wins.argmax(axis=1) == 0,
    "conservative-tight wins second most often": wins.argsort(axis=1)[:, -2] == 1,
    "aggressive-tight wins least often": wins.argmin(axis=1) == 3,
    "wins come in the published order": (np.diff(wins) < 0).all(axis=1),
    "conservative-tight gains most a win": a_win.argmax(axis=1) == 1,
    "aggressive-tight gains least a win": a_win.argmin(axis=1) == 3,
    "both conservatives gain more a win than both aggressives": a_win[:, 1:3].min(axis=1) > a_win[:, ::3].max(axis=1),
}
for finding, holds in findings.items():
    print(f"{finding}: in {holds.mean():.1%} of runs")
