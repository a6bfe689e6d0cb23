"""A series of tournaments: played on the workers, and scored as they come in."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from sidepot.arena.match import CLOCK
from sidepot.arena.plan import BotSpec
from sidepot.arena.tournament.batch import Outcome, play_batch
from sidepot.arena.tournament.plan import SeriesPlan, preset_structure
from sidepot.arena.workers import WorkerDiedError, Workers, hire
from sidepot.stats.intervals import half_width


@dataclass(frozen=True)
class Return:
    """One bot's, in percent of its buy-ins. Each `ci95` is the half-width of a 95% interval, or infinite."""

    name: str
    entries: int
    roi: float  # with the luck of all-ins taken out
    ci95: float
    raw_roi: float  # by the prizes that were really paid
    raw_ci95: float
    wins: int
    cashes: int  # entries that won a prize


@dataclass(frozen=True)
class Series:
    tournaments: int
    entrants: int
    prizes: list[float]  # in buy-ins
    hands: int
    bots: list[Return]
    seed: int
    seconds: float = field(compare=False)


def tournament(
    bots: Sequence[BotSpec],
    *,
    preset: str = "sit-and-go",
    tournaments: int = 200,
    game: str = "nlhe",
    entrants: int | None = None,
    stack: int | None = None,
    level_hands: int | None = None,
    payouts: Sequence[float] | None = None,
    seed: int | None = None,
    workers: int = 1,
    cluster: str | None = None,
    clock: float = CLOCK,
) -> Series:
    """Plays tournaments among bots. Each is a name, `"FILE.py:Class"`, or a subclass of `Bot`.

    The list is repeated to fill the field. `entrants`, `stack` (in big blinds), `level_hands` and `payouts` (in
    percent) change the preset.
    """
    structure, usual = preset_structure(preset, game, stack, level_hands, payouts)
    plan = SeriesPlan.make(bots, structure, usual if entrants is None else entrants, tournaments, seed, clock)
    with hire(workers, cluster) as pool:
        return run_series(plan, pool)


def run_series(plan: SeriesPlan, workers: Workers, on_batch: Callable[[int], None] = lambda _: None) -> Series:
    """`on_batch` is told how many more tournaments are over."""
    began, tally = time.time(), _Tally(plan)
    batches = workers.map(partial(play_batch, plan), plan.batches(), plan.sources)
    try:
        # One thread of linear algebra leaves the cores to the workers, and sums in the same order everywhere.
        with threadpool_limits(1), closing(batches):
            for outcomes in batches:
                for outcome in outcomes:
                    tally.add(outcome)
                on_batch(len(outcomes))
    except WorkerDiedError as error:
        raise WorkerDiedError(f"at tournament {tally.count + 1} or soon after (seed {plan.seed}): {error}") from None
    prizes = [prize / plan.structure.buy_in for prize in plan.prizes]
    returns = [tally.return_of(bot) for bot in range(len(plan.specs))]
    return Series(tally.count, plan.entrants, prizes, tally.hands, returns, plan.seed, time.time() - began)


class _Tally:
    """A bot's entrants in one tournament compete for the same prizes, so a tournament is one sample."""

    _ENTRIES, _PAID, _DESERVED, _WINS, _CASHES = range(5)

    def __init__(self, plan: SeriesPlan) -> None:
        self._plan, self.count, self.hands = plan, 0, 0
        self._sums, self._products = np.zeros((len(plan.specs), 5)), np.zeros((len(plan.specs), 5, 5))

    def add(self, outcome: Outcome) -> None:
        entries, prizes, luck, wins, cashes, hands = outcome
        figures = np.column_stack([entries, prizes, prizes - luck, wins, cashes])
        self._sums += figures
        self._products += figures[:, :, None] * figures[:, None]
        self.count, self.hands = self.count + 1, self.hands + hands

    def return_of(self, bot: int) -> Return:
        entries, wins, cashes = (round(self._sums[bot, kind]) for kind in (self._ENTRIES, self._WINS, self._CASHES))
        without_luck, raw = self._roi(bot, self._DESERVED), self._roi(bot, self._PAID)
        return Return(self._plan.names[bot], entries, *without_luck, *raw, wins, cashes)

    def _roi(self, bot: int, kind: int) -> tuple[float, float]:
        """A short series may never meet a first prize, so the variance counts two more entries: a win and a loss."""
        entries, products = self._sums[bot, self._ENTRIES], self._products[bot]
        mean = self._sums[bot, kind] / entries
        residual = np.eye(5)[kind] - mean * np.eye(5)[self._ENTRIES]
        first = self._plan.prizes[0] / self._plan.structure.buy_in
        squares = residual @ products @ residual + (first - mean) ** 2 + mean**2
        variance = squares * self.count / max(self.count - 1, 1) / entries**2
        return float(100 * (mean - 1)), 100 * half_width(float(variance), self.count)
