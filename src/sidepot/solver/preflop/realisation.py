"""What starting hands realise after the flop: their traits, and the fit that `scripts/fit-realisation` makes."""

from functools import cache
from pathlib import Path

import numpy as np

from sidepot.cards.holdings import SUITED, Weights
from sidepot.cards.starting_hands import starting_equity
from sidepot.solver.multiway.realisation import Realisation
from sidepot.solver.preflop.matchups import COMBOS, EXAMPLES, HIGH, LOW

FILE = Path(__file__).with_name("realisation.npz")


@cache
def traits() -> Weights:
    """By trait and hand. The first is 1, and the others have a mean of 0 and a deviation of 1."""
    high, low, pair = HIGH / 12, LOW / 12, HIGH == LOW
    suited, strength = SUITED[EXAMPLES], starting_equity()[EXAMPLES]
    straights = [{(top - below) % 13 for below in range(5)} for top in range(3, 13)]
    connected = ~pair * np.array(
        [sum({*cards} <= ranks for ranks in straights) for cards in zip(HIGH, LOW, strict=True)]
    )
    ace, broadway = ~pair & (HIGH == 12), ~pair & (LOW >= 8)
    crowded = starting_equity(6)[EXAMPLES]
    columns = [strength, crowded, suited, pair, pair * high**3, pair * high**12, connected, suited * connected]
    columns += [ace, ace * suited, ace * low**6, ~pair * high**2, ~pair * low**2, broadway, suited * high**2]
    table = np.array(columns, float)
    table -= np.average(table, axis=1, weights=COMBOS)[:, None]
    table /= np.sqrt(np.average(table**2, axis=1, weights=COMBOS))[:, None]
    return np.vstack([np.ones(len(COMBOS)), table])


@cache
def realisation(limit: bool) -> Realisation:
    game = "limit" if limit else "no_limit"
    with np.load(FILE) as file:
        return Realisation.of(traits(), COMBOS, file[f"{game}_slopes"], file[f"{game}_forms"])
