"""The table of a report: a row for each flop, sorted by any column."""

from collections.abc import Callable
from typing import NamedTuple

from sidepot.cards.card import parse_cards
from sidepot.solver.study.flop_report import Figures, FlopReport, SolvedFlop, betting


class Column(NamedTuple):
    title: str
    whose: str
    figure: Callable[[Figures, int], float | None]  # of a pot
    digits: int = 0


class FlopRow(NamedTuple):
    flop: str
    texture: str
    cells: list[tuple[float | None, int]]  # a share, and the digits to show


BY_CARDS = "flop"
COLUMNS = {
    "c-bet": Column("C-bet", "IP", lambda figures, _: betting(figures.after_check)),
    "lead": Column("Lead", "OOP", lambda figures, _: betting(figures.first)),
    "equity-ip": Column("Equity", "IP", lambda figures, _: figures.equity[1]),
    "equity-oop": Column("Equity", "OOP", lambda figures, _: figures.equity[0]),
    "value-ip": Column("Value", "IP", lambda figures, pot: figures.value[1] / pot),
    "value-oop": Column("Value", "OOP", lambda figures, pot: figures.value[0] / pot),
    "realised-ip": Column("Realised", "IP", lambda figures, pot: figures.realisation(pot)[1]),
    "realised-oop": Column("Realised", "OOP", lambda figures, pot: figures.realisation(pot)[0]),
    "weight": Column("Weight", "Share", lambda figures, _: figures.weight, 1),
}


def rows(report: FlopReport, by: str, *, rising: bool, kind: str = "") -> list[FlopRow]:
    """With a `kind`, only the flops of that texture."""

    def key(solved: SolvedFlop) -> list[float]:
        ranks = [float(card.rank) for card in parse_cards(solved.flop)]
        return ranks if by == BY_CARDS else [COLUMNS[by].figure(solved.figures, report.pot) or 0, *ranks]

    def row(solved: SolvedFlop) -> FlopRow:
        cells = [(column.figure(solved.figures, report.pot), column.digits) for column in COLUMNS.values()]
        return FlopRow(solved.flop, ", ".join(solved.texture[1:]), cells)

    shown = [solved for solved in report.solved if not kind or kind in solved.texture]
    return list(map(row, sorted(shown, key=key, reverse=not rising)))
