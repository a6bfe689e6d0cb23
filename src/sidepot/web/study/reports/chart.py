"""The chart of a report: a bar for each texture. Lengths are in percent of the chart's width."""

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from sidepot.solver.study.flop_report import Figures, FlopReport, Mix, betting
from sidepot.solver.study.textures import TITLES

_PLACES = {"oop": "Out of position", "ip": "In position"}
_SHADES = 4  # of bets, in the style sheet
_WIDEST_UNLABELLED = 13
_FULL_REALISATION = 1.6  # the end of its scale


class Part(NamedTuple):
    name: str
    paint: str  # a class in the style sheet, and a pattern
    share: float


class Segment(NamedTuple):
    part: Part
    left: float
    width: float
    labelled: bool


class Bar(NamedTuple):
    title: str
    flops: int
    weight: float
    lanes: list[list[Segment]]
    figure: float | None
    in_words: str


class ChartMeasure(NamedTuple):
    title: str
    about: str
    figure: Callable[[Figures, int], float | None]  # of a pot
    lanes: Callable[[Figures, int, int], list[list[Part]]]  # of a pot and a stack
    scale: float = 1  # the share that fills a lane

    @property
    def whole(self) -> float:
        """Where 100% is."""
        return 100 / self.scale


def _actions(mix: Mix, pot: int, stack: int) -> list[list[Part]]:
    """The largest bet first, so that bars can be compared from their left ends."""
    bets = [name for name in mix if name != "check"]
    parts = []
    for nth, name in enumerate(bets):
        chips = int(name.split()[-1])
        shade = nth % _SHADES if len(bets) != 2 else 2 * nth
        parts.append(Part("All-in" if chips == stack else f"Bet {chips / pot:.0%} pot", f"bet-{shade}", mix[name]))
    return [[*reversed(parts), Part("Check", "check", mix["check"])]]


def _players(oop: float, ip: float) -> list[Part]:
    return [Part(_PLACES["ip"], "ip", ip), Part(_PLACES["oop"], "oop", oop)]


MEASURES = {
    "c-bet": ChartMeasure(
        "C-bet",
        "How often IP bets when checked to: a c-bet, if they raised before the flop.",
        lambda figures, _: betting(figures.after_check),
        lambda figures, pot, stack: _actions(figures.after_check, pot, stack),
    ),
    "lead": ChartMeasure(
        "Lead",
        "How often OOP bets first. If they raised before the flop, this is their c-bet.",
        lambda figures, _: betting(figures.first),
        lambda figures, pot, stack: _actions(figures.first, pot, stack),
    ),
    "equity": ChartMeasure(
        "Equity",
        "The share of the pot that each would win if there were no more betting.",
        lambda figures, _: figures.equity[1],
        lambda figures, *_: [_players(*figures.equity)],
    ),
    "value": ChartMeasure(
        "Value",
        "The share of the pot that each wins on average, with the betting played out.",
        lambda figures, pot: figures.value[1] / pot,
        lambda figures, pot, _: [_players(*(value / pot for value in figures.value))],
    ),
    "realised": ChartMeasure(
        "Realised",
        "Value over equity. Past the line, a player wins more than their cards alone would.",
        lambda figures, pot: figures.realisation(pot)[1],
        lambda figures, pot, _: [[part] for part in _players(*(share or 0 for share in figures.realisation(pot)))],
        _FULL_REALISATION,
    ),
}


def chart(report: FlopReport, measure: ChartMeasure, stack: int) -> dict[str, list[Bar]]:
    """By heading. The first has no words, and the mean of all flops."""

    def bar(title: str, flops: int, figures: Figures) -> Bar:
        lanes = measure.lanes(figures, report.pot, stack)
        words = ", ".join(f"{part.name}: {part.share:.0%}" for lane in lanes for part in lane)
        drawn = [_laid(lane, measure.scale) for lane in lanes]
        return Bar(title, flops, figures.weight, drawn, measure.figure(figures, report.pot), words)

    groups = {"": [bar("All flops", len(report.solved), report.overall())]}
    for field, means in groupby(report.by_texture(), lambda mean: mean.field):
        groups[TITLES[field]] = [bar(mean.kind.capitalize(), mean.flops, mean.figures) for mean in means]
    return groups


def _laid(parts: list[Part], scale: float) -> list[Segment]:
    segments, left = [], 0.0
    for part in parts:
        width = min(max(100 * part.share / scale, 0), 100 - left)  # a value can be under 0, or over the pot
        segments.append(Segment(part, round(left, 2), round(width, 2), width > _WIDEST_UNLABELLED))
        left += width
    return segments
