"""The vector evaluator for Omaha: the best of the sixty ways to take two hole cards and three from the board."""

from functools import reduce
from itertools import combinations
from operator import or_

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.evaluators.vector import WIDTH, score_suits, split_suits
from sidepot.cards.holdings import Masks
from sidepot.kernels.jit import kernel
from sidepot.kernels.lanes import Lanes, Memory, vectorised

_PART = 4 * WIDTH  # some cards of sixteen hands, a suit at a time
_PAIRS, _TRIPLES = 6, 10


def _choices(masks: Lanes, size: int, chosen: int) -> list[list[Lanes]]:
    cards = []
    for _ in range(size):
        rest = masks & (masks - 1)
        cards.append(split_suits(masks ^ rest))
        masks = rest
    return [[reduce(or_, suit) for suit in zip(*some, strict=True)] for some in combinations(cards, chosen)]


@vectorised
def _lay_out(holes: Memory, hole: Lanes, endings: Memory, board: Lanes, start: Lanes, parts: Memory) -> None:
    pairs = _choices(holes.load(hole, WIDTH), 4, 2)
    for nth, suits in enumerate(pairs + _choices(endings.load(start, WIDTH) | board, 5, 3)):
        for suit, ranks in enumerate(suits):
            parts.store(nth * _PART + suit * WIDTH, ranks)


@vectorised
def _keep_better(parts: Memory, pair: Lanes, triple: Lanes, flushes: Lanes, values: Memory, start: Lanes) -> None:
    suits = [parts.load(pair + at, WIDTH) | parts.load(triple + at, WIDTH) for at in range(0, _PART, WIDTH)]
    values.store(start, score_suits(suits, flushes.filled(5), flushes).at_least(values.load(start, WIDTH)))


@kernel
def score_omaha(holes: Masks, endings: Masks, board: int, flushes: bool, values: NDArray[np.int32]) -> None:
    """Each board is an ending joined with `board`. `holes` has a hand for each, or WIDTH copies of one for all."""
    parts = np.empty((_PAIRS + _TRIPLES) * _PART, np.uint16)
    values[: len(endings)] = 0
    for start in range(0, len(endings), WIDTH):
        _lay_out(holes, start if len(holes) > WIDTH else 0, endings, board, start, parts)
        for pair in range(_PAIRS):
            for triple in range(_PAIRS, _PAIRS + _TRIPLES):
                _keep_better(parts, pair * _PART, triple * _PART, flushes, values, start)
