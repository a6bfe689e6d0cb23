"""How the 169 starting hands fare against each other. `scripts/preflop-matchups` computes the file."""

from functools import cache
from pathlib import Path

import numpy as np

from sidepot.cards.grid import CELL
from sidepot.cards.holdings import HIGH_RANK, LOW_RANK, MASKS, Weights
from sidepot.solver.multiway.matchups import Matchups, padded

FILE = Path(__file__).with_name("matchups.npz")
WHOLE = 65535  # a chance of 1, in the file

COMBOS = np.bincount(CELL).astype(np.float64)
HANDS = len(COMBOS)
EXAMPLES = np.unique(CELL, return_index=True)[1]  # a holding of each hand
HIGH, LOW = HIGH_RANK[EXAMPLES].astype(np.intp), LOW_RANK[EXAMPLES].astype(np.intp)


@cache
def meetings() -> Weights:
    """By hand and rival's hand: how many holdings of the rival's can be dealt beside one of the hand's."""
    return np.array([np.bincount(CELL, MASKS & mask == 0) for mask in MASKS[EXAMPLES]])


@cache
def equities() -> Weights:
    """By hand and rival's hand, all-in before the flop."""
    with np.load(FILE) as file:
        return np.asarray(file["equity"] / WHOLE)


@cache
def matchups() -> Matchups:
    with np.load(FILE) as file:
        ties, kinds, shares = (file[name] / WHOLE for name in ("ties", "kinds", "wins_by_kind"))
    wins = meetings() * equities()
    by_kind = wins[:, None] * shares / shares.sum(axis=1, keepdims=True) / kinds[:, :, None]
    ranks = np.eye(13)[HIGH] + np.eye(13)[LOW]
    tables = COMBOS, ranks, ranks * COMBOS[:, None] / 4, wins, meetings() * ties, by_kind, kinds
    return Matchups(*(padded(table.T) for table in tables))
