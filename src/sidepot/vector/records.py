"""A table as flat records, for the kernels. Names follow `rules.betting.Round`. A set of seats has a bit for each."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Record: TypeAlias = Any  # one item of an array below: Numba reads its fields as attributes
Records: TypeAlias = NDArray[Any]
Numbers: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]

STREETS, BOARD_CARDS, MOST_HOLE_CARDS, MOST_SEATS = 4, 5, 4, 10
PER_STREET = 3  # numbers that tell how a player bet on one street
NOT_ACTED = NOBODY = -1

RULES = np.dtype(
    [
        ("big_blind", np.int64),
        ("big_bet", np.int64),
        ("max_raises", np.int64),
        ("first_to_act", np.int64),
        ("hole_cards", np.int64),
        ("blinds", np.int64, MOST_SEATS),
        ("least_stacks", np.int64, MOST_SEATS),
        ("most_stacks", np.int64, MOST_SEATS),
        ("fixed_sizes", np.bool_),
        ("pot_limit", np.bool_),
    ],
    align=True,
)

TABLE = np.dtype(
    [
        ("random", np.uint64),  # the state of this table's own generator
        ("all_chips", np.int64),
        ("deepest", np.int64),  # the largest stack at the deal
        ("pot", np.int64),  # includes the bets on the table
        ("price", np.int64),
        ("counted", np.int64),
        ("unit", np.int64),
        ("full_bets", np.int32),
        ("live", np.int16),
        ("active", np.int16),
        ("queue", np.int16),  # empty once the hand is over
        ("actor", np.int8),  # NOBODY once the pots are paid
        ("street", np.int8),
        ("board_size", np.int8),  # how much of `board` is face up
        ("board", np.uint8, BOARD_CARDS),
        ("deck", np.uint8, 52),
    ],
    align=True,
)

PLAYER = np.dtype(
    [
        ("start", np.int64),
        ("stack", np.int64),
        ("bet", np.int64),
        ("faced", np.int64),  # the price that the player last acted at, or NOT_ACTED
        ("betting", np.float32, STREETS * PER_STREET),
        ("hole", np.uint8, MOST_HOLE_CARDS),
    ],
    align=True,
)
