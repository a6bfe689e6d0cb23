"""Training in rounds. Several copies may learn on different boards at once; what each learned is then added up."""

import time
from functools import lru_cache
from typing import NamedTuple

import msgspec
import numpy as np

from sidepot.cards.evaluators.vector import BIT
from sidepot.solver.blueprint.clusters import sorter
from sidepot.solver.blueprint.layout import Layout
from sidepot.solver.blueprint.mccfr import learn_boards, new_scratch
from sidepot.solver.core.leaves import Floats, aligned_zeros

_BATCH = 200  # boards to a kernel call, between which Ctrl-C is heard


class TrainingTerms(msgspec.Struct, frozen=True):
    """What is trained. The same terms, on as many workers, give the same blueprint."""

    game: str
    stack: int  # big blinds
    sizes: str
    seed: int


class RoundResult(NamedTuple):
    regrets: Floats  # as they now stand
    sums: Floats  # of the strategy, over this lesson alone
    value: float  # the button's, in big blinds a hand
    seconds: float  # of the processor


@lru_cache(maxsize=1)
def layout_of(terms: TrainingTerms) -> Layout:
    return Layout(terms.game, terms.stack, terms.sizes)


def take_lesson(terms: TrainingTerms, before: Floats, boards: range) -> RoundResult:
    """`boards` are numbers in the whole training, and only seed the cards."""
    began = time.thread_time()
    tree, random = layout_of(terms).flat, np.random.default_rng([terms.seed, boards.start])
    regrets, sums, scratch, value = aligned_zeros(len(before)), aligned_zeros(len(before)), new_scratch(tree), 0.0
    regrets[:] = before
    for start in range(0, len(boards), _BATCH):
        count = min(_BATCH, len(boards) - start)
        cards, luck = (
            BIT[random.random((count, 52)).argsort(axis=1)[:, :5].copy()],
            random.integers(1 << 62, size=count),
        )
        value += count * learn_boards(tree, sorter(remembering=True), regrets, sums, scratch, cards, luck)
    return RoundResult(regrets, sums, value / len(boards), time.thread_time() - began)
