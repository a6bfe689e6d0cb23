"""The evolved species, at no-limit and 100 big blinds: whom they beat, and how their styles differ.

Name the parts to run (styles, ancestors, odds, strangers), or none for all, which takes about three minutes.
"""

import sys
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from sidepot import match
from sidepot.arena.evolve.run import Evolution
from sidepot.arena.match import CLOCK
from sidepot.arena.plan import Plan
from sidepot.arena.referee import Referee
from sidepot.arena.workers import hire
from sidepot.bots.evolved import SPECIES
from sidepot.cards.deck import chance, shuffled
from sidepot.cards.holdings import INDEX
from sidepot.cards.starting_hands import starting_equity
from sidepot.stats.hud import count_habits
from sidepot.stats.intervals import half_width

SEED = 7000  # breeding and tuning used seeds under 100
BRED_WITH = {"seed": 3, "population": 32, "deals": 100, "against": []}
STRANGERS = ["weak", "aggressive-loose", "aggressive-tight", "conservative-loose", "conservative-tight"]
PLAINLY = 0.1  # between two styles, in hands played or aggression, beyond both intervals


def wins(bots: list[str], hands: int, against: str, raw: bool = False) -> bool:
    score = match(bots, hands=hands, seed=SEED, raw=raw).bots[0]
    met = score.bb_per_100 > score.ci95
    print(f"{bots[0]} v {against}: {score.bb_per_100:+.0f} ± {score.ci95:.0f}{'' if met else '  MISSED'}", flush=True)
    return met


def ancestors() -> bool:
    """Against the fittest of its niche's first generation, bred again from the seed."""
    with TemporaryDirectory() as folder, hire(1) as crew:
        Evolution(Path(folder), **BRED_WITH).run(1, crew)
        met = [wins([bot.name, f"{folder}/{bot.niche}.json"], 5000, "its first generation") for bot in SPECIES]
    return all(met)


def odds() -> bool:
    met = [wins([bot.name, "odds"], 2000, "odds") for bot in SPECIES]
    return all(met)


def strangers() -> bool:
    """Six-handed, against five bots that had no part in the breeding. They mix so much that raw scoring is quicker."""
    met = [wins([bot.name, *STRANGERS], 4800, "five strangers", raw=True) for bot in SPECIES]
    return all(met)


def share(part: np.ndarray, whole: np.ndarray) -> tuple[float, float]:
    """A ratio of two counts kept by hand, and its interval. One hand each way is added, so that none is too narrow."""
    ratio = part.sum() / whole.sum()
    misses = np.square(part - ratio * whole).sum() + ratio**2 + (1 - ratio) ** 2
    return ratio, half_width(misses / whole.sum() ** 2, len(part))


def styles() -> bool:
    """The species at one table with `tight` and `aggressive`, in seats drawn afresh for each hand."""
    plan = Plan.make([*(bot.name for bot in SPECIES), "tight", "aggressive"], "nlhe", 9000, 100, SEED, CLOCK)
    referee, random, equity = Referee(CLOCK), chance(SEED, "styles"), starting_equity()
    bots, seats, counts = plan.new_bots(referee), len(plan.names), [[] for _ in plan.names]
    for _ in range(plan.rotations * seats):
        order = random.sample(range(seats), seats)
        hand, _ = referee.play(plan.setup(order), shuffled(random), [bots[bot] for bot in order], random)
        for bot, hole, own in zip(order, hand.holes, count_habits(hand.state), strict=True):
            counts[bot].append([equity[INDEX[hole]], own["entered"], own["later raises"], own["later actions"]])

    met, found, (low, high) = True, {}, np.quantile(equity, [0.1, 0.9])
    for bot, rows in zip(SPECIES, counts, strict=False):
        strength, entered, wagers, actions = np.array(rows).T
        best, worst = (share(entered * tenth, tenth) for tenth in (strength >= high, strength <= low))
        found[bot.name] = share(entered, np.ones(len(rows))), share(wagers, actions)
        met &= (picky := best[0] - best[1] >= 2 * (worst[0] + worst[1]))
        figures = zip(
            ("plays", "aggression", "best tenth", "worst tenth"), (*found[bot.name], best, worst), strict=True
        )
        words = ", ".join(f"{name} {100 * mean:.1f} ± {100 * ci:.1f}%" for name, (mean, ci) in figures)
        print(f"{bot.name}: {words}{'' if picky else '  MISSED'}")
    for first, second in combinations(found, 2):
        if all(
            abs(a - b) - ci_a - ci_b < PLAINLY for (a, ci_a), (b, ci_b) in zip(found[first], found[second], strict=True)
        ):
            print(f"{first} and {second} are too alike  MISSED")
            met = False
    return bool(met)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (styles, ancestors, odds, strangers)}
    results = [parts[name]() for name in sys.argv[1:] or parts]
    sys.exit(not all(results))
