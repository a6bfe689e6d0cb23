"""From chunks to each bot's win rate and its interval, in memory that does not grow with the match.

What each variate of luck is worth is found by ridge regression. Chunks are dealt into five folds, and each is corrected
with the weights learned from the other four. The control variates have a mean of zero, so the estimate stays unbiased.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.arena.aivat.correction import VARIATES
from sidepot.arena.chunk import ALL_IN, LINES, RAW, Chunk
from sidepot.arena.plan import Plan
from sidepot.stats.intervals import half_width
from sidepot.stats.unseen_pots import most_at_stake, unseen_variance

_FOLDS = 5
_CAUTION = 250  # rotations: with this many to learn from, the ridge halves each weight
_ONE = 0  # a row is 1, the three kinds of result, and the variates
_FIRST_VARIATE = 4

Numbers = NDArray[np.float64]


class WinRate(NamedTuple):
    """In big blinds per 100 hands."""

    mean: float
    variance: float  # of the mean, with room for big pots not yet seen
    samples: int

    def ci(self, alpha: float = 0.05) -> float:
        return half_width(self.variance, self.samples, alpha)


class Scorekeeper:
    def __init__(self, plan: Plan) -> None:
        bots, self._width = len(plan.specs), _FIRST_VARIATE + (0 if plan.raw else VARIATES)
        self.rotations = self.chunks = 0
        self._by_chunk = plan.learning  # a learner's hands depend on each other, and only its chunks don't
        self._products = np.zeros((bots, _FOLDS, self._width, self._width))  # the sum of each row's outer product
        self._sums: list[Numbers] = []  # of each chunk's rows, where the interval is over chunks
        self._squares = np.zeros(bots)
        self._stake = most_at_stake(plan.setup(range(bots)))

    def add(self, chunk: Chunk) -> None:
        bots, rotations = chunk.results.shape[1:]
        rows = np.concatenate([np.ones((bots, rotations, 1)), chunk.results.transpose(1, 2, 0), chunk.variates], axis=2)
        for bot, own in enumerate(rows):
            self._products[bot, self.chunks % _FOLDS] += own.T @ own
        if self._by_chunk:
            self._sums.append(rows.sum(axis=1))
        self._squares += chunk.squares
        self.rotations, self.chunks = self.rotations + rotations, self.chunks + 1

    def plain(self, bot: int) -> WinRate:
        """The raw result, with the error that it would have if no deck were played twice."""
        hands, mean = self.rotations * len(self._squares), self.steps(bot)[RAW].mean
        variance = (1e4 * self._squares[bot] / hands - mean**2) / max(hands - 1, 1)
        return WinRate(mean, variance + self._unseen(), hands)

    def steps(self, bot: int) -> list[WinRate]:
        """By duplicate deals alone, then with all-ins by equity, then with the lines not drawn."""
        return [
            self._estimate(bot, np.tile(np.eye(1, self._width, 1 + kind), (_FOLDS, 1))) for kind in (RAW, ALL_IN, LINES)
        ]

    def reduced(self) -> list[WinRate]:
        """For every bot, with all the luck out that can be."""
        bots = range(len(self._squares))
        estimates = [
            self._estimate(bot, np.array([self._weights(bot, fold) for fold in range(_FOLDS)])) for bot in bots
        ]
        drift = sum(estimate.mean for estimate in estimates) / len(bots)  # the true rates sum to zero
        return [estimate._replace(mean=estimate.mean - drift) for estimate in estimates]

    def _weights(self, bot: int, fold: int) -> Numbers:
        """What to multiply a row of this fold by, to get its result less its luck."""
        learned = np.delete(self._products[bot], fold, axis=0).sum(axis=0)
        weights, rotations = np.zeros(self._width), learned[_ONE, _ONE]
        weights[1 + LINES] = 1
        sizes = learned.diagonal()
        if len(used := _FIRST_VARIATE + np.flatnonzero(sizes[_FIRST_VARIATE:] > 1e-9)):
            moves_with = learned[used, 1 + LINES] - learned[used, _ONE] * learned[_ONE, 1 + LINES] / rotations
            ridge = _CAUTION / rotations * (sizes[used] + 0.01 * sizes[used].mean())
            weights[used] = -np.linalg.solve(learned[np.ix_(used, used)] + np.diag(ridge), moves_with)
        return weights

    def _estimate(self, bot: int, weights: Numbers) -> WinRate:
        """`weights` are by fold."""
        count, products = self.rotations, self._products[bot]
        mean = float((weights * products[:, _ONE]).sum()) / count
        if self._by_chunk:
            misses = [sums[bot] @ weights[nth % _FOLDS] - mean * sums[bot, _ONE] for nth, sums in enumerate(self._sums)]
            samples, spread = self.chunks, float(np.square(misses).sum())
        else:
            samples, spread = (
                count,
                sum(own @ fold @ own for own, fold in zip(weights, products, strict=True)) - count * mean**2,
            )
        variance = 1e4 * max(spread, 0.0) / count**2 * samples / max(samples - 1, 1)
        return WinRate(100 * mean, variance + self._unseen(), samples)

    def _unseen(self) -> float:
        return unseen_variance(self._stake, self.rotations * len(self._squares))
