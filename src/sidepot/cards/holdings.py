"""The 1,326 two-card holdings, in the order that every array over them uses."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import BITS

Holdings: TypeAlias = NDArray[np.uint8]  # a row of cards for each holding
Weights: TypeAlias = NDArray[np.float64]
Masks: TypeAlias = NDArray[np.int64]  # sets of cards, as `card.mask_of` makes them

HOLDINGS: Holdings = np.array([(high, low) for high in range(52) for low in range(high)], np.uint8)

INDEX = np.full((52, 52), -1, np.intp)
INDEX[HOLDINGS[:, 0], HOLDINGS[:, 1]] = INDEX[HOLDINGS[:, 1], HOLDINGS[:, 0]] = np.arange(len(HOLDINGS))

MASKS: Masks = np.array(BITS, np.int64)[HOLDINGS].sum(axis=1)
HIGH_RANK = (HOLDINGS % 13).max(axis=1)
LOW_RANK = (HOLDINGS % 13).min(axis=1)
SUITED = HOLDINGS[:, 0] // 13 == HOLDINGS[:, 1] // 13

for _table in (HOLDINGS, INDEX, MASKS, HIGH_RANK, LOW_RANK, SUITED):
    _table.flags.writeable = False


def index_of(holdings: Holdings) -> NDArray[np.intp]:
    return INDEX[holdings[:, 0], holdings[:, 1]]
