"""The arena: how much luck it takes out, whether its intervals are honest, its speed and its memory.

Name the parts to run (luck, coverage, speed, memory), or none for all, which takes about half an hour.
"""

import resource
import subprocess
import sys

import numpy as np
from _race import processor

from sidepot import match
from sidepot.stats.unseen_pots import unseen_variance

PAIRS = [["tight", "aggressive"], ["weak", "chump"], ["conservative", "aggressive"]]
SEED = 2000  # tuning used seeds under 100


def luck() -> bool:
    """How many times fewer hands the same interval needs, as each technique is added."""
    gains = []
    for pair in PAIRS:
        reduced, raw = (match(pair, hands=20_000, seed=SEED, raw=way) for way in (False, True))
        unseen = 1.96**2 * unseen_variance(100, 20_000)  # the same at every step, and no part of the luck
        steps = {step: (width**2 - unseen) ** 0.5 for step, width in reduced.bots[0].ci95_by_step.items()}
        fewer = {step: (steps["plain"] / width) ** 2 for step, width in steps.items()}
        gains.append(fewer["cards"])
        print(
            f"{' v '.join(pair)}: {reduced.bots[0].bb_per_100:.1f} ± {steps['cards']:.1f};",
            *(f"{step} {gain:.2f}x" for step, gain in fewer.items()),
            f"per second {fewer['cards'] * raw.seconds / reduced.seconds:.2f}x",
        )
    return min(gains) >= 4


def coverage() -> bool:
    """200 short matches, against the rate of one long run with no luck taken out."""
    pair = PAIRS[1]
    truth = match(pair, hands=600_000, seed=SEED, raw=True, workers=2).bots[0]
    scores = [match(pair, hands=1000, seed=SEED + 1 + run).bots[0] for run in range(200)]
    rates = np.array([score.bb_per_100 for score in scores])
    covered = sum(abs(score.bb_per_100 - truth.bb_per_100) < score.ci95 for score in scores)
    error = 1.96 * rates.std(ddof=1) / np.sqrt(len(rates))
    print(f"{covered} of 200 intervals cover the long raw run's {truth.bb_per_100:.1f} ± {truth.ci95:.1f}")
    print(f"the mean of the 200 is {rates.mean():.1f} ± {error:.1f}")
    return covered >= 182 and abs(rates.mean() - truth.bb_per_100) < np.hypot(error, truth.ci95)


def speed() -> bool:
    runs = [
        [match(PAIRS[0], hands=30_000, seed=SEED, raw=True, workers=count).seconds for count in (1, 2)]
        for _ in range(3)
    ]
    one, two = 30_000 / np.min(runs, axis=0)
    print(f"raw scoring: {one:,.0f} hands/s on one worker, {two:,.0f} on two ({two / one:.2f}x)")
    return bool(one >= 3000 and two >= 1.8 * one)


def memory() -> bool:
    """The peak of the largest process. That figure only ever rises, so the shorter match goes first."""
    peaks = []
    for hands in (100_000, 1_000_000):
        command = [sys.executable, "-m", "sidepot", "match", *PAIRS[0], "--raw", "--hands", str(hands)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        peaks.append(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
    print(f"peak memory: {peaks[0] / 1024:.0f} MB at 100,000 hands, {peaks[1] / 1024:.0f} MB at a million")
    return peaks[1] < 1.05 * peaks[0]


if __name__ == "__main__":
    print(processor())
    parts = {part.__name__: part for part in (memory, luck, coverage, speed)}
    met = [parts[name]() for name in sys.argv[1:] or parts]
    sys.exit(not all(met))
