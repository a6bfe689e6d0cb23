"""`sidepot tournament`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from sidepot.cli.arena.options import Clock, Cluster, Seed, WorkerCount, rate, workers_for
from sidepot.cli.output import AsJson, GameKey, console, print_json, progress, table

if TYPE_CHECKING:
    from sidepot.arena.tournament.run import Series

_OF_THE_PRESET = "[default: the preset's]"
_PAYOUTS = "Percentages, such as 50,30,20.  [default: by the number of entrants]"


def tournament(
    bots: Annotated[
        list[str],
        typer.Argument(metavar="BOT...", help="Names, FILE.py:Class or AGENT.json, repeated to fill the field."),
    ],
    preset: Annotated[
        str, typer.Option(metavar="NAME", help="turbo (3 players), sit-and-go (9), 45 or 180.")
    ] = "sit-and-go",
    tournaments: Annotated[int, typer.Option(min=1, metavar="N", help="How many to play.")] = 200,
    game: GameKey = "nlhe",
    entrants: Annotated[int | None, typer.Option(metavar="N", help=f"2 to 500.  {_OF_THE_PRESET}")] = None,
    stack: Annotated[
        int | None, typer.Option(metavar="BB", help=f"At the start, in big blinds.  {_OF_THE_PRESET}")
    ] = None,
    level_hands: Annotated[int | None, typer.Option(metavar="N", help=f"Hands in a level.  {_OF_THE_PRESET}")] = None,
    payouts: Annotated[str | None, typer.Option(metavar="SHARES", help=_PAYOUTS)] = None,
    seed: Seed = None,
    workers: WorkerCount = None,
    cluster: Cluster = None,
    clock: Clock = 60,
    as_json: AsJson = False,
) -> None:
    """Play tournaments among bots, and give each one's return. It has a 95% interval.

    Example: sidepot tournament mine.py:Limper tight pro --tournaments 500
    """
    from sidepot.arena.tournament.plan import SeriesPlan, preset_structure
    from sidepot.arena.tournament.run import run_series
    from sidepot.solver.typed_lists import read_prizes

    shares = None if payouts is None else read_prizes(payouts)
    structure, usual = preset_structure(preset, game, stack, level_hands, shares)
    plan = SeriesPlan.make(bots, structure, usual if entrants is None else entrants, tournaments, seed, clock)
    with progress("Playing", tournaments) as advance, workers_for(workers, cluster) as pool:
        try:
            series = run_series(plan, pool, advance)
        except KeyboardInterrupt:
            console(stderr=True).print(f"Stopped, with seed {plan.seed}.")
            raise
    if as_json:
        print_json(asdict(series))
    else:
        _show(series)


def _show(series: "Series") -> None:
    rows = table("Bot", ">ROI %, luck taken out", ">ROI %, raw", ">Entries", ">Won", ">Paid")
    for bot in series.bots:
        shares = (f"{count / bot.entries:.1%}" for count in (bot.wins, bot.cashes))
        rows.add_row(bot.name, rate(bot.roi, bot.ci95), rate(bot.raw_roi, bot.raw_ci95), f"{bot.entries:,}", *shares)
    played = f"{series.tournaments:,} tournament{'s' * (series.tournaments != 1)} of {series.entrants} players"
    console().print(rows)
    console().print(
        f" {played}, {len(series.prizes)} paid: {series.hands:,} hands in {series.seconds:.1f} s, seed {series.seed}."
    )
    console().print(" ROI is the profit for each 100 of buy-ins, ± 95%.")
