"""`sidepot train`."""

from pathlib import Path
from typing import Annotated

import typer

from sidepot.cli.arena.options import Cluster, WorkerCount, workers_for
from sidepot.cli.output import AsJson, console, keep_former, print_json, progress, table


def train(
    game: Annotated[str, typer.Option("--game", metavar="GAME", help="nlhe or lhe.")] = "nlhe",
    stack: Annotated[int, typer.Option(metavar="BB", help="In big blinds, from 2 to 1,000.")] = 100,
    sizes: Annotated[
        str, typer.Option(metavar="MENU", help="The bets on offer: full, few, or shove (all-in or fold).")
    ] = "full",
    boards: Annotated[int, typer.Option(min=1, max=10**12, metavar="N", help="In all, resumed or not.")] = 100_000,
    seed: Annotated[int, typer.Option(min=0, max=10**18, metavar="N", help="Of the boards.")] = 0,
    workers: WorkerCount = None,
    cluster: Cluster = None,
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="For the blueprint, its chart and checkpoint.")] = Path(
        "sidepot-training"
    ),
    as_json: AsJson = False,
) -> None:
    """Train a heads-up blueprint, as nash plays, by Monte Carlo CFR. Run it again to resume.

    Example: sidepot train --stack 10 --sizes shove
    """
    from msgspec.structs import asdict

    from sidepot.arena.train import Training
    from sidepot.rules import find_game
    from sidepot.solver.blueprint.training import TrainingTerms

    run = Training(out, TrainingTerms(find_game(game).key, stack, sizes.strip().lower(), seed))
    notes = console(stderr=True)
    if kept := run.progress.boards:
        notes.print(f"Kept from {out}: {kept:,} boards.", soft_wrap=True)
    else:  # with no checkpoint, these are another run's
        keep_former(run.book)
        keep_former(run.chart)
    try:
        with progress("Training", max(boards - kept, 0)) as advance, workers_for(workers, cluster) as pool:
            run.run(boards, pool, advance)
    except KeyboardInterrupt:
        saved = f"Run it again to go on from {run.saved:,} boards" if run.saved else "Nothing is kept yet"
        notes.print(f"Stopped. {saved}: a checkpoint is written every minute.")
        raise typer.Exit(130) from None

    terms, last = run.progress.terms, run.progress.history[-1]
    if as_json:
        files = {"file": str(run.book), "chart": str(run.chart)}
        print_json(asdict(terms) | asdict(last) | files | {"history": list(map(asdict, run.progress.history))})
        return
    screen, rows = console(), table(">Button raises", ">Limps", ">Folds", ">Big blind defends", ">Regret, bb/100")
    shares = (f"{share:.1%}" for share in (last.raises, last.calls, last.folds, last.defends))
    rows.add_row(*shares, f"{last.regret_bb_per_100:,.1f}")
    screen.print(rows)
    screen.print(f"\n {last.boards:,} boards in {last.seconds:,.0f} core-seconds. Chart: {run.chart}", soft_wrap=True)
    measure = f"sidepot match {run.book} nash-fast --game {terms.game} --stack {terms.stack}"
    screen.print(f" Measure it:  {measure}", soft_wrap=True)
