"""`equity`: reads the question, and answers it the quickest way."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from numbers import Integral

import numpy as np

from sidepot.cards.card import CardsLike, mask_of
from sidepot.cards.equity.exact import heads_up, matchups
from sidepot.cards.equity.fit import chance_of_fit, require_fit
from sidepot.cards.equity.monte_carlo.sampling import plan, sample
from sidepot.cards.equity.spot import EquitySpot, HandLike
from sidepot.cards.equity.symmetry import symmetries
from sidepot.cards.equity.tally import SHARE, TIE, WIN, Totals
from sidepot.errors import IllegalError, InvalidError, quoted
from sidepot.kernels.threads import all_cores

QUICK = 1.2  # seconds on one core, as estimated from the spot alone
LONGEST = 1800
TRIALS = 4_000_000
MAX_TRIALS = 10**11
MAX_THREADS = 1024
_SLOW_DEAL = 200e-9  # seconds


@dataclass(frozen=True, slots=True)
class Equity:
    """Each list has an entry for each player."""

    equity: list[float]  # the share of the pot; these sum to 1
    win: list[float]  # the chance of taking the whole pot
    tie: list[float]  # the chance of sharing it
    exact: bool
    stderr: float  # the largest standard error in `equity`
    trials: int  # 0 where exact
    seconds: float = field(default=0.0, compare=False)


def equity(
    hands: Sequence[HandLike],
    board: CardsLike = "",
    dead: CardsLike = "",
    *,
    game: str = "nlhe",
    exact: bool | None = None,
    trials: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
) -> Equity:
    """Each player's share of the pot, were the board dealt out. `hands` has a hand or a range for each.

    It is exact where that takes about a second, and otherwise sampled. `exact` or `trials` decides instead.
    """
    began = time.perf_counter()
    _require_number("trials", trials, 1, MAX_TRIALS)
    _require_number("threads", threads, 1, MAX_THREADS)
    _require_number("seed", seed, 0, 2**128)
    if exact and trials:
        raise InvalidError("ask for exact equity or for a number of trials, not both")
    spot = EquitySpot.read(hands, board, dead, game)
    patience = 0 if trials or exact is False else LONGEST if exact else QUICK
    fallback = 0 if exact else int(trials or TRIALS)
    answer = work_out(spot, patience, fallback, threads or all_cores(), seed, fewer_if_slow=not trials)
    return replace(answer, seconds=time.perf_counter() - began)


def work_out(
    spot: EquitySpot, patience: float, trials: int, threads: int, seed: int | None, fewer_if_slow: bool = True
) -> Equity:
    """Exact if that takes at most `patience` seconds on one core, and otherwise from this many trials."""
    require_fit(spot.seats)
    totals = _enumerate(spot, patience, threads) if patience else None
    error = 0.0
    if totals is not None:
        trials = 0
    elif not trials:
        raise IllegalError(f"exact equity would take over {patience / 60:.0f} minutes here: sample it instead")
    else:
        in_turn, each = plan(spot)
        if fewer_if_slow:
            trials = min(trials, round(int(trials * _SLOW_DEAL / each), -3))
        totals, errors = sample(spot, trials, in_turn, None if seed is None else int(seed), threads)
        error = float(errors.max())
    if not totals[:, SHARE].sum() > 0:
        raise IllegalError("these ranges fit together only with weights too small to count")
    shares = np.clip(totals / totals[:, SHARE].sum(), 0, 1)
    return Equity(
        shares[:, SHARE].tolist(), shares[:, WIN].tolist(), shares[:, TIE].tolist(), not trials, error, trials
    )


def _enumerate(spot: EquitySpot, patience: float, threads: int) -> Totals | None:
    ranges = [seat for seat in spot.seats if not seat.cards]
    fixed = [mask_of(spot.board), spot.gone, *(mask_of(seat.cards) for seat in spot.seats)]
    orders = symmetries(fixed, [seat.by_holding for seat in ranges if not seat.random]) if ranges else [(0, 1, 2, 3)]
    heads = len(spot.seats) == 2
    by_matchups = matchups.seconds_for(spot, orders, 1.0 if heads else chance_of_fit(ranges, weighted=False))
    by_sweep = heads_up.seconds_for(spot, orders) if heads and spot.hole_cards == 2 else np.inf
    if min(by_matchups, by_sweep) > patience:
        return None
    if by_sweep < by_matchups:
        return heads_up.sweep_ranges(spot, orders, threads)
    return matchups.count_matchups(spot, orders, by_matchups, threads)


def _require_number(name: str, number: int | None, least: int, most: int) -> None:
    if number is not None and not (isinstance(number, int | Integral) and least <= number <= most):
        raise InvalidError(f"{name} must be a whole number from {least:,} to {most:,}, not {quoted(number)}")
