"""Results by starting hand, as the squares of the grid."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sidepot.cards.grid import CELL_NAMES
from sidepot.stats.report.breakdowns import ResultLine
from sidepot.stats.report.results import Results

SHADES = {"": "Won", "mistakes": "Mistakes", "played": "Played"}

_LEVELS = 4  # of paint, to each side of nothing
_FULL = 90  # the percentile of the squares that has the deepest paint: a few big pots must not bleach the rest


class Square(NamedTuple):
    name: str
    results: Results | None = None  # None where it was never dealt
    figure: str = ""
    paint: str = ""  # a class of css/tracker.css


def squares(lines: Sequence[ResultLine], shade: str, currency: str) -> list[Square]:
    """`shade` is a key of SHADES. Winnings are in the currency, or else in big blinds."""
    values = [_value(line.results, shade, currency) for line in lines]
    sizes = [abs(value) for value in values if value]
    full = 100 if shade == "played" else float(np.percentile(sizes or [1], _FULL))
    found = {
        line.title: Square(line.title, line.results, _figure(value, shade), _paint(value / full))
        for line, value in zip(lines, values, strict=True)
    }
    return [found.get(name, Square(name)) for name in CELL_NAMES]


def _value(results: Results, shade: str, currency: str) -> float:
    if shade == "played":
        return 100 * results.entered / (results.could_enter or 1)
    return -results.lost if shade == "mistakes" else results.takings(currency).won


def _figure(value: float, shade: str) -> str:
    """In five characters, where it can be."""
    if shade == "played":
        return f"{value:.0f}%"
    size = abs(value)
    digits = f"{size / 1000:.0f}k" if size >= 9999.5 else f"{size:.{0 if size >= 9.95 else 1 if size >= 0.995 else 2}f}"
    return "0" if size < 0.005 else f"{'+' if value > 0 else '−'}{digits.removeprefix('0')}"


def _paint(share: float) -> str:
    level = min(int(np.ceil(_LEVELS * abs(share) - 1e-9)), _LEVELS)
    return f"{'gain' if share > 0 else 'loss'}-{level}" if level else "even"
