"""Niches, fitness and breeding. A population is an array of genomes, by niche and member."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sidepot.bots.evolved.network import WIRED

Numbers = NDArray[np.float64]

_PENALTIES = (15, 5, 5, 10)  # bb/100, for each percentage point outside each of a niche's bounds
_PARENTS = 4  # of each child
_PLACES = 4  # decimals of a weight, so that a file holds a genome exactly


@dataclass(frozen=True)
class Niche:
    name: str
    # The least and the most of each share in `Form`, in percent.
    played: tuple[int, int]
    played_short: tuple[int, int]
    raised: tuple[int, int]
    aggression: tuple[int, int]
    tells: tuple[float, float, float, float]  # the timid give their hand away, and the bold lie

    def fitness(self, forms: Numbers) -> Numbers:
        """For rows of figures in the order of `Form`."""
        least, most = np.transpose([self.played, self.played_short, self.raised, self.aggression])
        style = 100 * forms[:, 1:]
        return np.asarray(forms[:, 0] - abs(style - style.clip(least, most)) @ _PENALTIES)


NICHES = (
    Niche("tight-passive", (10, 15), (35, 50), (20, 40), (10, 20), (0.6, 0.05, 0.0, 0.35)),
    Niche("tight-aggressive", (19, 25), (45, 60), (65, 85), (40, 50), (0.05, 0.2, 0.1, 0.65)),
    Niche("loose-passive", (36, 46), (65, 78), (5, 20), (10, 20), (0.7, 0.15, 0.0, 0.15)),
    Niche("loose-aggressive", (40, 50), (65, 78), (65, 85), (52, 64), (0.1, 0.55, 0.25, 0.1)),
)


def founders(size: int, seed: int) -> Numbers:
    """Random weights: nothing of poker is built in."""
    random = np.random.default_rng([seed, 0])
    return np.asarray(random.normal(0, 0.3, (len(NICHES), size, *WIRED.shape)) * WIRED).round(_PLACES)


def offspring(population: Numbers, fitness: Numbers, seed: int, generation: int) -> Numbers:
    """In each niche the fittest lives on, and the rest are mutated blends of the fittest quarter."""
    random = np.random.default_rng([seed, generation])
    size = population.shape[1]
    spread = 0.06 + 0.24 * 0.985**generation
    children = np.empty_like(population)
    for niche, members in enumerate(population):
        fittest = members[np.argsort(-fitness[niche], kind="stable")[: max(size // 4, 2)]]
        # Twins get opposite mutations, so selection compares each change with its reverse.
        blends = fittest[random.integers(len(fittest), size=(-(-size // 2), _PARENTS))].mean(axis=1)
        mutations = random.normal(0, spread, blends.shape) * WIRED
        children[niche] = np.concatenate([blends + mutations, blends - mutations])[:size]
        children[niche, -2:] = fittest.mean(axis=0), fittest[0]
    return children.round(_PLACES)
