"""`sidepot evolve`."""

from pathlib import Path
from typing import Annotated

import typer

from sidepot.cli.arena.options import Cluster, WorkerCount, workers_for
from sidepot.cli.output import AsJson, console, print_json, progress, table


def evolve(
    generations: Annotated[int, typer.Option(min=1, max=10_000, metavar="N", help="In all, resumed or not.")] = 60,
    population: Annotated[int, typer.Option(min=4, max=1000, metavar="N", help="In each of the four niches.")] = 32,
    deals: Annotated[int, typer.Option(min=10, max=5000, metavar="N", help="New in each generation.")] = 100,
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="BOT", help="A pure bot to train against. Repeat it.  [default: tight aggressive odds conservative]"
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, max=10**18, metavar="N", help="The same agents every time, on any workers.")
    ] = None,
    workers: WorkerCount = None,
    cluster: Cluster = None,
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="For the agents, the chart and the checkpoint.")] = Path(
        "sidepot-evolution"
    ),
    as_json: AsJson = False,
) -> None:
    """Breed hold'em opponents of four styles by a genetic algorithm. Run it again to resume.

    Example: sidepot evolve --generations 100 --seed 1
    """
    from msgspec.structs import asdict

    from sidepot.arena.evolve.genetics import NICHES
    from sidepot.arena.evolve.run import Evolution

    run, notes = Evolution(out, seed, population, deals, against or []), console(stderr=True)
    if kept := len(run.history):
        notes.print(f"Kept from {out}: {kept:,} generation{'s' * (kept > 1)}.", soft_wrap=True)
    try:
        with progress("Breeding", max(generations - kept, 0)) as advance, workers_for(workers, cluster) as pool:
            run.run(generations, pool, advance)
    except KeyboardInterrupt:
        notes.print(f"Stopped after {len(run.history):,} of {generations:,} generations. Run it again to resume.")
        raise typer.Exit(130) from None

    champions = list(zip(NICHES, run.agents, run.history[-1], strict=True))
    if as_json:
        agents = [{"niche": niche.name, "file": str(path), **asdict(form)} for niche, path, form in champions]
        result = {"generations": len(run.history), "agents": agents, "chart": str(run.chart)}
        print_json(asdict(run.settings) | result | {"history": [list(map(asdict, forms)) for forms in run.history]})
        return
    screen, rows = console(), table("Niche", ">Plays", ">Raises", ">Aggression", ">bb/100 in training")
    for niche, _, form in champions:
        shares = (f"{share:.0%}" for share in (form.played, form.played * form.raised, form.aggression))
        rows.add_row(niche.name, *shares, f"{form.bb_per_100:+z,.0f}")
    screen.print(rows)
    screen.print(f"\n Generation {len(run.history):,}, seed {run.settings.seed}. Chart: {run.chart}", soft_wrap=True)
    screen.print(f" Play one:    sidepot play {run.agents[1]}", soft_wrap=True)
    screen.print(f" Measure it:  sidepot match {run.agents[1]} odds", soft_wrap=True)
