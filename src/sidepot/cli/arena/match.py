"""`sidepot match`."""

from dataclasses import asdict
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sidepot.cli.arena.options import Clock, Cluster, Out, Seed, Stack, WorkerCount, rate, workers_for
from sidepot.cli.output import AsJson, GameKey, console, keep_former, print_json, progress, table
from sidepot.errors import InvalidError

if TYPE_CHECKING:
    from sidepot.arena.match import Match

_FEW_HANDS = 500


def match(
    bots: Annotated[list[str], typer.Argument(metavar="BOT...", help="2 to 10 names, FILE.py:Class or AGENT.json.")],
    game: GameKey = "nlhe",
    hands: Annotated[int, typer.Option(min=1, metavar="N", help="Rounded up to whole rotations.")] = 10_000,
    stack: Stack = 100,
    seed: Seed = None,
    workers: WorkerCount = None,
    cluster: Cluster = None,
    raw: Annotated[bool, typer.Option("--raw", help="Duplicate deals only: more hands a second.")] = False,
    until_decided: Annotated[
        bool, typer.Option("--until-decided", help="Stop once it is clear whether the first bot wins or loses.")
    ] = False,
    faces: Annotated[bool | None, typer.Option("--faces/--no-faces", help="[default: on in draw]")] = None,
    clock: Clock = 60,
    out: Out = None,
    report: Annotated[
        Path | None,
        typer.Option(metavar="FILE.html", help="Write a page with a chart, styles and the costliest hands."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play bots against each other, and rate them. Each rate has a 95% interval.

    Example: sidepot match mine.py:Limper tight --hands 20000
    """
    from sidepot.arena.chunk import Chunk
    from sidepot.arena.match import run_match
    from sidepot.arena.plan import Plan
    from sidepot.history.phh.journal import Journal

    plan = Plan.make(
        bots, game, hands, stack, seed, clock, raw=raw, faces=faces, keep_hands=bool(out), keep_style=bool(report)
    )
    if report:
        from sidepot.arena.report import require_writable, write_report

        if out and out.resolve() == report.resolve():
            raise InvalidError("--out and --report need a file each")
        require_writable(report)
    if "nash" in plan.names and hands > _FEW_HANDS:
        console(stderr=True).print("nash solves as it plays, so this may take hours. nash-fast is far quicker.")
    journal, played = Journal(out) if out else None, 0
    with progress("Playing", plan.rotations * len(bots)) as advance, workers_for(workers, cluster) as pool:

        def on_chunk(chunk: Chunk) -> None:
            nonlocal played
            played += chunk.results[0].size
            advance(chunk.results[0].size)
            if journal:
                journal.add_written(chunk.hands)

        try:
            result = run_match(plan, pool, until_decided, on_chunk)
        except KeyboardInterrupt:
            kept = f" They are in {out}." if out and played else ""
            console(stderr=True).print(f"Stopped after {played:,} hands, with seed {plan.seed}.{kept}", soft_wrap=True)
            raise
    if as_json:
        scores = [asdict(score) for score in result.bots]
        print_json(
            {
                "hands": result.hands,
                "seconds": result.seconds,
                "seed": result.seed,
                "decided": result.decided,
                "bots": scores,
            }
        )
    else:
        _show(result, raw, until_decided)
    if report:
        keep_former(report)
        write_report(report, plan, result)
        console(stderr=as_json).print(f" The report is in {report}", soft_wrap=True)


def _show(result: "Match", raw: bool, until_decided: bool) -> None:
    screen, rows = console(), table("Bot", *([] if raw else [">bb/100, luck taken out"]), ">bb/100, raw")
    for score in result.bots:
        without_luck = [] if raw else [rate(score.bb_per_100, score.ci95)]
        rows.add_row(score.name, *without_luck, rate(score.raw_bb_per_100, score.raw_ci95))
    screen.print(rows)
    screen.print(
        f" {result.hands:,} hands in {result.seconds:.1f} s, seed {result.seed}. Big blinds per 100 hands, ± 95%."
    )
    first = result.bots[0]
    if not isfinite(first.ci95):
        screen.print(" That is too few for an interval: play more --hands.")
    if result.decided:
        screen.print(f" Decided: {first.name} {'wins' if first.bb_per_100 > 0 else 'loses'}.")
    elif until_decided:
        screen.print(" Not decided: allow more --hands. The first look comes after 1,000 for each seat.")
