"""How the 169 starting hands fare against each other. `scripts/preflop-matchups` computes the file.

Against several rivals, a hand's wins go together, since all face one board. So each hand's boards are in a few kinds,
such as those on which it makes nothing, and only within a kind are its rivals taken to be independent.
"""

import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.grid import CELL
from sidepot.cards.holdings import HIGH_RANK, LOW_RANK, MASKS, Weights
from sidepot.solver.core.leaves import Floats, aligned_zeros

FILE = Path(__file__).with_name("matchups.npz")
HANDS, WIDTH = 169, 192  # a row of hands is padded to whole vectors
KINDS = 6  # of board
WHOLE = 65535  # a chance of 1, in the file

COMBOS = np.bincount(CELL).astype(np.float64)
EXAMPLES = np.unique(CELL, return_index=True)[1]  # a holding of each hand
HIGH, LOW = HIGH_RANK[EXAMPLES].astype(np.intp), LOW_RANK[EXAMPLES].astype(np.intp)


class Matchups(NamedTuple):
    """Rows are over one's own hand. A rival's hand counts once for each of its holdings that can be dealt beside it."""

    combos: Floats
    ranks: Floats  # by rank: how many of the two cards have it
    with_card: Floats  # by rank: how many of the hand's holdings have one given card of it
    wins: Floats  # by rival's hand, with a tie as half
    ties: Floats
    wins_by_kind: Floats  # by rival's hand and kind of board, given that kind
    kinds: Floats  # the chance of each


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


def padded(by_hand: NDArray[np.floating]) -> Floats:
    rows = aligned(*by_hand.shape[:-1], WIDTH)
    rows[..., :HANDS] = by_hand
    return rows


def aligned(*shape: int) -> Floats:
    return aligned_zeros(math.prod(shape)).reshape(shape)
