"""A report across flops, for the terminal."""

from sidepot.cards.card import parse_cards
from sidepot.cli.output import card_faces, console, table
from sidepot.solver.study.flop_report import Figures, FlopReport, betting

_HEADERS = (">Share", ">OOP\nequity", ">OOP\nvalue", ">IP\nvalue", ">OOP\nEQR", ">IP\nEQR", ">OOP\nbets", ">IP\nc-bets")


def show_report(report: FlopReport) -> None:
    screen, flops, textures = console(), table("Flop", *_HEADERS), table("Texture", *_HEADERS)
    for each in sorted(report.solved, key=lambda each: -betting(each.figures.after_check)):
        flops.add_row(card_faces(parse_cards(each.flop)), *_cells(each.figures, report.pot))
    overall, field = report.overall(), ""
    textures.add_row("All flops", *_cells(overall, report.pot), style="bold")
    for mean in report.by_texture():
        if mean.field != field:
            textures.add_section()
        field = mean.field
        textures.add_row(mean.kind.capitalize(), *_cells(mean.figures, report.pot))
    flops.padding = textures.padding = (0, 0, 0, 1)  # to fit 80 columns
    screen.print(flops, "", textures)
    for who, mix in (
        ("Out of position (OOP), first", overall.first),
        ("In position (IP), checked to", overall.after_check),
    ):
        screen.print(f" {who}: {', '.join(f'{name} {often:.0%}' for name, often in mix.items())}.")
    screen.print(f" Values are chips, of a pot of {report.pot:,}. EQR is value over equity's share of the pot.")
    if report.unsolved:
        screen.print(f" Stopped after {len(report.solved):,} of {len(report.sample):,} flops: the means are of those.")


def _cells(figures: Figures, pot: int) -> list[str]:
    return [
        f"{figures.weight:.1%}" if figures.weight >= 0.005 else f"{figures.weight:.2%}",
        f"{figures.equity[0]:.1%}",
        *(f"{value:z,.1f}" for value in figures.value),
        *("–" if share is None else f"{share:z.0%}" for share in figures.realisation(pot)),
        f"{betting(figures.first):.0%}",
        f"{betting(figures.after_check):.0%}",
    ]
