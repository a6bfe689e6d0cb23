"""Equity on one core beside the fastest peers on PyPI. Both sides start from the same text, and must agree."""

import ctypes
import sys
import tracemalloc
from functools import partial

import numpy as np
import poker_equity
from _race import best_times, processor, report
from pokerfast import equity as pokerfast
from xiapl import simulation
from xiapl.card import Card
from xiapl.range import Range
from xiapl.utils import cards_to_mask

from sidepot import equity, equity_by_holding

NARROW, WIDE = "QQ+,AKs,AKo", "22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo"
SIX_WAY = ["AsAd"] + ["random"] * 5
TRIALS = 4_000_000


def by_pokerfast(hands: list[str], board: str) -> float:
    return pokerfast.equity(hands, board, threads=1)[0]


def by_xiapl(hands: list[str], board: str) -> float:
    options = simulation.SimulationOptions.exact()
    options.threads = 1
    cards = cards_to_mask([Card.from_string(board[at : at + 2]) for at in range(0, len(board), 2)])
    mode = simulation.RangeEquityMode.AggregateOnly
    return simulation.calculate_range_equity(*map(Range.from_string, hands), cards, options, mode).hero_aggregate_equity


def pokerfast_trials(seconds: float) -> int:
    """Its Python wrapper drops the number of trials, so this calls the library underneath."""
    hands, count = (ctypes.c_char_p * 6)(*map(str.encode, SIX_WAY)), ctypes.c_uint64()
    pokerfast._load().pf_equity(hands, 6, b"", b"", 0, 1e-9, 1, seconds, (ctypes.c_double * 6)(), ctypes.byref(count))
    return count.value


def peak_megabytes(work: partial) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def costs(work: partial, one_core: float) -> str:
    two_cores = best_times(partial(work, threads=2), runs=5 if one_core > 0.1 else 30)[0]
    return f"{one_core / two_cores:.2f}x on two cores, {peak_megabytes(work):.0f} MB"


print(processor())
met = []
for hands, board, peer, target in [
    (["AhKh", "QsQd"], "", by_pokerfast, 2),
    (["AhKh", "QsQd", "7c6c"], "", by_pokerfast, 2),
    ([NARROW, WIDE], "", by_pokerfast, 4),
    ([NARROW, WIDE], "Td9d6h", by_xiapl, 3),
]:
    work = partial(equity, hands, board, threads=1)
    assert work().exact
    assert abs(work().equity[0] - peer(hands, board)) < 1e-6
    ours, theirs = best_times(work, partial(peer, hands, board), runs=4 if WIDE in hands and not board else 40)
    times = f"{ours * 1e3:.2f} ms ({costs(work, ours)})", f"{peer.__name__[3:]} {theirs * 1e3:.2f} ms"
    met.append(report(f"{' v '.join(hands)} {board}".strip(), *times, theirs / ours, target))

work, counts = partial(equity, SIX_WAY, trials=TRIALS, threads=1), []
ours, theirs = best_times(work, lambda: counts.append(pokerfast_trials(0.4)))
our_rate, their_rate = TRIALS / ours / 1e6, max(counts) / theirs / 1e6
rates = f"{our_rate:.1f} M trials/s ({costs(work, ours)})", f"pokerfast {their_rate:.1f} M/s"
met.append(report("AsAd v five random hands", *rates, our_rate / their_rate, 1.3))

omaha = ["AsAdKsKd", "JhTh9c8c"]
work, peer = partial(equity, omaha, game="plo", threads=1), partial(poker_equity.exact_from_text, "omaha", omaha)
assert abs(work().equity[0] - peer()["players"][0]["equity"]) < 1e-6
ours, theirs = best_times(work, peer)
met.append(
    report(
        "Omaha " + " v ".join(omaha), f"{ours * 1e3:.1f} ms", f"poker-equity {theirs * 1e3:.0f} ms", theirs / ours, 10
    )
)

weights = np.random.default_rng(0).random(1326)
for board, limit in [("Td9d6h", 20), ("Td9d6d", 20), ("Td9d6hQd", 1), ("Td9d6hQd2s", 0.1)]:
    work = partial(equity_by_holding, weights, board)
    taken = best_times(work, runs=int(400 / limit))[0] * 1e3
    met.append(taken < limit)
    print(f"every holding on {board}: {taken:.3f} ms (limit {limit}), {peak_megabytes(work):.1f} MB")
sys.exit(not all(met))
