"""The preflop solver. Name a part, or run all: `speed`, `charts`, `blueprint` and `pluribus`.

The last, and the real decisions in `speed`, need `pluribus.phhs` under SIDEPOT_TEST_HANDS.
"""

import os
import resource
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median

import numpy as np

from sidepot import BOTS, HOLDINGS, Action, Public, solve_preflop
from sidepot.cards.card import UNKNOWN
from sidepot.cards.grid import CELL
from sidepot.cards.holdings import INDEX
from sidepot.history.phh.codec import read_hands
from sidepot.history.phh.record import Record
from sidepot.rules import Act, DealHole, Hand, State
from sidepot.solver.core.terms import Terms
from sidepot.solver.preflop.chart import solve_chart
from sidepot.solver.preflop.chart_files import SHIPPED, shipped_chart, shipped_tables
from sidepot.solver.preflop.point import PreflopPoint
from sidepot.solver.preflop.table import PreflopTable

OPENERS = ("UTG", "HJ", "CO", "BTN")
TIMED_HANDS = 60


def pluribus_hands() -> Iterator[Hand]:
    path = Path(os.environ["SIDEPOT_TEST_HANDS"]) / "pluribus.phhs"
    return (one.replay() for one in read_hands(path.read_text("utf-8")) if isinstance(one, Record))


def preflop_actions(hand: Hand) -> list[tuple[int, Action]]:
    return [(seat, action) for street, seat, action in hand.state.history if not street]


def pluribus() -> bool:
    counts, losses, agreed = Counter[str](), list[float](), list[bool]()
    for hand in sorted(pluribus_hands(), key=lambda hand: repr(preflop_actions(hand))):  # so that solves are shared
        setup, actions = hand.state.setup, preflop_actions(hand)
        point, unopened = PreflopPoint.start(Terms(replace(setup, players=("",) * 6))), True
        last = max((at for at, (seat, _) in enumerate(actions) if setup.players[seat] == "Pluribus"), default=-1)
        for at, (seat, action) in enumerate(actions):
            if unopened and at < len(OPENERS):
                counts.update({OPENERS[at]: 1, f"{OPENERS[at]} opens": action.kind != "fold"})
            unopened &= action.kind == "fold"
            if setup.players[seat] == "Pluribus":
                row = CELL[INDEX[hand.holes[seat]]]
                kinds = Counter[str]()
                for offered, odds in zip(point.actions, point.strategy[row], strict=True):
                    kinds[offered.kind] += odds
                agreed.append(kinds.most_common(1)[0][0] == action.kind)
                played = point.including(action)
                losses.append(played.values[row].max() - played.values[row, played.index(action)])
            point = point.after(action) if at < last else point
    solution, apart = solve_preflop(), []
    for position in OPENERS:
        ours, theirs = 100 * (1 - solution.frequencies[0]), 100 * counts[f"{position} opens"] / counts[position]
        print(f"{position} opens {ours:.1f}%, against that table's {theirs:.1f}%")
        solution, apart = solution.after("fold"), [*apart, abs(ours - theirs)]
    same, costly, dire = 100 * np.mean(agreed), *(100 * np.mean(np.array(losses) > mark) for mark in (0.25, 1))
    print(f"Of Pluribus's {len(agreed):,} decisions, {same:.1f}% are of the kind that is likeliest here.")
    print(f"{costly:.2f}% lose over 0.25 big blinds, and {dire:.2f}% over 1.")
    return max(apart) < 4 and same > 87.8 and costly < 2


def charts() -> bool:
    """Each shipped chart, for every size of table that it holds."""
    gaps = {}
    for table, name in shipped_tables().items():
        chart = shipped_chart(table)
        gaps[name] = max(map(chart.gap, range(len(chart.rounds))))
    size = sum(file.stat().st_size for file in SHIPPED.iterdir()) / 1e6
    print(f"{len(gaps)} charts in {size:.1f} MB. The largest gap is {max(gaps.values()):.2f} bb/100.")
    return max(gaps.values()) < 1 and size < 10


def speed() -> bool:
    solve_chart(PreflopTable.of(seats=3, stack=10, sizes="shove", payouts=(2, 1)))  # compiles
    tables = {
        "Six-handed, 100 big blinds": PreflopTable.of(),
        "Nine-handed shove or fold, with prizes": PreflopTable.of(
            stacks=(8, 25, 12, 5, 18, 10, 30, 14, 7), big_blind_ante=1, payouts=(50, 30, 20), sizes="shove"
        ),
        "Ten-handed, 300 big blinds": PreflopTable.of(seats=10, stack=300),
    }
    seconds = []
    for name, table in tables.items():
        began = time.process_time()
        chart = solve_chart(table)
        seconds.append(time.process_time() - began)
        print(f"{name}: {seconds[-1]:.2f} s, to a gap of {chart.gap():.2f}", flush=True)
    waits = list(cold_decisions())
    print(
        f"A real decision, with nothing remembered: {median(waits):.2f} s at the median, and {max(waits):.2f} at worst"
    )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(f"The process took {peak:.0f} MB at its peak")
    return seconds[0] < 20 and seconds[1] < 2 and median(waits) < 0.3 and peak < 1000


def cold_decisions() -> Iterator[float]:
    """Real lines, each with stacks of its own from 60 to 250 big blinds, so that no chart or earlier solve fits."""
    random = Random(19)
    for hand in islice(pluribus_hands(), TIMED_HANDS):
        actions = [action for _, action in preflop_actions(hand)]
        line = actions[: random.randrange(len(actions))]
        least = max([6000] + [action.to + 1 for action in line])
        setup = replace(hand.state.setup, stacks=tuple(random.randint(least, 25_000) for _ in range(6)))
        began, point = time.process_time(), PreflopPoint.start(Terms(setup))
        for action in line:
            point = point.after(action)
        point.strategy  # noqa: B018 (it solves)
        yield time.process_time() - began


def blueprint() -> bool:
    """Heads-up at 100 big blinds, beside `nash-fast`, whose raises are then put into the chart's game."""
    solution, bot = solve_preflop(seats=2), BOTS["nash-fast"]()
    state, point = State.start(solution.chart.terms.setup), solution.point
    for seat in (0, 1):
        state = state.apply(DealHole(seat, (UNKNOWN, UNKNOWN)))
    ranges = np.ones((2, len(HOLDINGS)))
    for name in ("The button", "The big blind against a raise", "The button against a 3-bet"):
        actions, odds = bot.policy(Public(state, state.actor), HOLDINGS)
        shares = ranges[state.actor] @ odds / ranges[state.actor].sum()
        for who, mix in (
            ("chart", zip(point.actions, point.frequencies, strict=True)),
            ("blueprint", zip(actions, shares, strict=True)),
        ):
            kinds = Counter[str]()
            for action, share in mix:
                kinds[action.kind] += 100 * share
            print(f"{name}, by the {who}:", ", ".join(f"{kind} {share:.0f}%" for kind, share in kinds.items()))
        usual = max((nth for nth, action in enumerate(actions) if action.kind == "raise"), key=shares.__getitem__)
        ranges[state.actor] *= odds[:, usual]
        state, point = state.apply(Act(state.actor, actions[usual])), point.after(actions[usual])
    return True


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, charts, blueprint, pluribus)}
    passed = [parts[name]() for name in sys.argv[1:] or parts]
    sys.exit(not all(passed))
