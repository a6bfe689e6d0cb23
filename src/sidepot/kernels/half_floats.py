"""Floats in 16 bits: a sign, 6 bits of exponent and 9 of fraction, for sizes from 2**-40 to 2**24.

IEEE's half floats span too little for a solver's regrets, and not every processor converts them. In kernels, the `load`
and `store` of `floats.py` convert wherever an array is of `HALF`.
"""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

HALF = np.uint16
PRECISION = 2**-9  # the largest gap between two neighbours, in proportion
DROPPED = 14  # bits of a 32-bit float's fraction
OFFSET = (127 - 40) << 23  # the bits of the smallest size
SIZE, SIGN = 0x7FFF, 0x8000


def as_floats(numbers: NDArray[Any]) -> NDArray[np.float32]:
    """From an array of either kind."""
    if numbers.dtype != HALF:
        return numbers
    bits = numbers.astype(np.uint32)
    sizes = np.where(bits & SIZE, ((bits & SIZE) << DROPPED) + OFFSET, 0)
    return np.asarray((sizes | (bits & SIGN) << 16).astype(np.uint32).view(np.float32))


def as_stored(numbers: NDArray[np.floating], kind: DTypeLike) -> NDArray[Any]:
    """To an array of either kind."""
    floats = np.ascontiguousarray(numbers, np.float32)
    if kind != HALF:
        return floats
    bits = floats.view(np.int32)
    sizes = ((bits & 0x7FFFFFFF) + (1 << DROPPED - 1) - OFFSET) >> DROPPED
    return np.asarray(np.clip(sizes, 0, SIZE) | bits >> 16 & SIGN).astype(HALF)
