"""What buckets realise after a flop or a turn, from the fit that `scripts/fit-later-streets` makes."""

from functools import cache
from pathlib import Path

import numpy as np

from sidepot.solver.core.leaves import Floats
from sidepot.solver.multiway.buckets import Buckets
from sidepot.solver.multiway.realisation import KNOTS, ROLES, TRAITS, Realisation

FILE = Path(__file__).with_name("later_streets.npz")


def later_streets(buckets: Buckets, board_cards: int, limit: bool) -> Realisation:
    return Realisation.of(buckets.traits, buckets.sizes, *_coefficients(board_cards, limit))


def name_of_fit(board_cards: int, limit: bool) -> str:
    return f"{'limit' if limit else 'no_limit'}_{'flop' if board_cards == 3 else 'turn'}"


@cache
def _coefficients(board_cards: int, limit: bool) -> tuple[Floats, Floats]:
    if board_cards == 5:
        shape = len(ROLES), len(KNOTS)
        return np.ones(shape, np.float32), np.zeros((*shape, TRAITS, TRAITS), np.float32)
    name = name_of_fit(board_cards, limit)
    with np.load(FILE) as file:
        return file[f"{name}_slopes"], file[f"{name}_forms"]
