"""The 169 starting hands against one to nine random hands. `scripts/starting-hands` computes the table."""

import csv
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.grid import CELL, CELL_NAMES
from sidepot.cards.holdings import Weights
from sidepot.errors import InvalidError, quoted

TABLE = Path(__file__).with_name("starting_hands.csv")
MAX_OPPONENTS = 9


def starting_equity(opponents: int = 1) -> Weights:
    """Each of the 1,326 holdings' share of the pot against this many random hands."""
    if opponents not in range(1, MAX_OPPONENTS + 1):
        raise InvalidError(f"opponents must be from 1 to {MAX_OPPONENTS}, not {quoted(opponents)}")
    return _table()[:, int(opponents) - 1].take(CELL)


@cache
def _table() -> NDArray[np.float64]:
    rows = {name: shares for name, *shares in csv.reader(TABLE.read_text("utf-8").splitlines())}
    return np.array([rows[name] for name in CELL_NAMES], np.float64)
