"""`sidepot.solve_preflop`, and its answers."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sidepot.cards.grid import CELL, CELL_NAMES
from sidepot.cards.holdings import Weights
from sidepot.cards.ranges import Range
from sidepot.errors import IllegalError, InvalidError, quoted
from sidepot.kernels.jit import compiling_time
from sidepot.rules import Action, State
from sidepot.rules.positions import seat_positions
from sidepot.solver.preflop.chart import Chart, solve_chart
from sidepot.solver.preflop.chart_files import cache_chart, cached_chart, shipped_chart
from sidepot.solver.preflop.lines import LineLike, name_of, read_action, steps_of
from sidepot.solver.preflop.point import PreflopPoint
from sidepot.solver.preflop.table import PreflopTable


@dataclass(frozen=True)
class PreflopSolution:
    """A solved table, at one point of its betting. Arrays have a row for each of the 169 `hand_names`."""

    chart: Chart
    point: PreflopPoint
    line: tuple[str, ...] = ()
    seconds: float = 0  # that the solve took, without compiling

    hand_names = CELL_NAMES

    @classmethod
    def of(cls, chart: Chart) -> "PreflopSolution":
        return cls(chart, PreflopPoint.start(chart.terms, chart))

    def after(self, line: LineLike) -> "PreflopSolution":
        """Any legal actions may follow, such as `"fold, limp, raise 4.5"`."""
        point, names = self.point, list(self.line)
        for action in read_line(self.chart.table, [*self.line, *steps_of(line)])[len(names) :]:
            names.append(name_of(action, point.round))
            point = point.after(action)
        return PreflopSolution(self.chart, point, tuple(names), self.seconds)

    @property
    def position(self) -> str | None:
        """Of the player to act, if the betting goes on."""
        return None if self.point.over else self.point.position

    @property
    def actions(self) -> list[str]:
        return [name_of(action, self.point.round) for action in self.point.actions]

    @property
    def frequencies(self) -> list[float]:
        return [float(share) for share in self._deciding.frequencies]

    @property
    def strategy(self) -> Weights:
        """The odds of each action."""
        return self._deciding.strategy

    @property
    def ev(self) -> Weights:
        """What each action adds to folding, in big blinds or in the payouts' unit."""
        return self._deciding.values

    @property
    def hands(self) -> dict[str, dict[str, list[float]]]:
        """Both of those, by the name of a hand."""
        rows = zip(CELL_NAMES, self.strategy.tolist(), self.ev.tolist(), strict=True)
        return {name: {"strategy": odds, "ev": values} for name, odds, values in rows}

    @property
    def gap(self) -> float:
        """The most that one seat gains by a best response: in bb/100, or in the payouts' unit for every 100 hands."""
        return self.chart.gap()

    def range(self, position: str) -> Range:
        """The hands with which the player in this position has played the line."""
        positions = seat_positions(self.chart.terms.setup)
        if (name := str(position).strip().upper()) not in positions:
            raise InvalidError(f"the positions here are {', '.join(positions)}, and not {quoted(position)}")
        if positions.index(name) not in self.point.round.live:
            raise IllegalError(f"{name} has folded")
        return Range(self.point.ranges[positions.index(name)][CELL])

    def as_json(self) -> dict[str, Any]:
        names = ("position", "line", "actions", "frequencies", "hands", "gap", "seconds")
        return {name: getattr(self, name) for name in names}

    def __repr__(self) -> str:
        if self.point.over:
            return f"<PreflopSolution: the betting is over after {', '.join(self.line)}>"
        shares = ", ".join(f"{name} {share:.1%}" for name, share in zip(self.actions, self.frequencies, strict=True))
        return f"<PreflopSolution: {self.position} to act: {shares}>"

    @property
    def _deciding(self) -> PreflopPoint:
        if self.point.over:
            raise IllegalError("the betting is over after that line, so nobody is to act")
        return self.point


def read_line(table: PreflopTable, line: LineLike) -> list[Action]:
    """Checked, which takes no solving."""
    terms, actions = table.terms(), list[Action]()
    round, positions = State.start(terms.setup).round, seat_positions(terms.setup)
    for number, step in enumerate(steps_of(line), 1):
        if not round.queue:
            raise IllegalError(f"action {number} {quoted(step)}: the betting before the flop is over by then")
        try:
            actions.append(read_action(step, round, terms.shove))
            round = round.play(actions[-1])
        except IllegalError as error:
            raise IllegalError(f"action {number} {quoted(step)}, by {positions[round.queue[0]]}: {error}") from None
    return actions


def solve_preflop(
    game: str = "nlhe",
    *,
    seats: int | None = None,
    stack: float | None = None,
    stacks: Sequence[float] | None = None,
    ante: float = 0,
    big_blind_ante: float = 0,
    straddle: float = 0,
    rake: float = 0,
    rake_cap: float | None = None,
    payouts: Sequence[float] | None = None,
    sizes: str = "full",
    line: LineLike = "",
    progress: Callable[[float], object] = lambda _: None,
) -> PreflopSolution:
    """Sound play before the flop, for the player to act after `line`. Amounts are big blinds.

    By default six players have 100 each. `progress` is told the share that is done, where there is solving to do.
    """
    table = PreflopTable.of(game, seats, stack, stacks, ante, big_blind_ante, straddle, rake, rake_cap, payouts, sizes)
    read_line(table, line)
    began = time.perf_counter()
    with compiling_time() as compiling:
        if not (chart := shipped_chart(table) or cached_chart(table)):
            cache_chart(chart := solve_chart(table, watch=progress))
        solution = PreflopSolution.of(chart).after(line)
    return PreflopSolution(chart, solution.point, solution.line, max(time.perf_counter() - began - compiling(), 0))
