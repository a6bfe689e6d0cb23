"""`sidepot league`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sidepot.cli.arena.bots import add_installed_bots
from sidepot.cli.arena.options import Cluster, Seed, Stack, WorkerCount, rate, workers_for
from sidepot.cli.output import AsJson, GameKey, console, print_json, progress, table

if TYPE_CHECKING:
    from sidepot.arena.league import Standings


def league(
    bots: Annotated[
        list[str] | None,
        typer.Argument(metavar="BOT...", help="Names, FILE.py:Class or AGENT.json.  [default: all that play the game]"),
    ] = None,
    game: GameKey = "nlhe",
    hands: Annotated[int, typer.Option(min=1, metavar="N", help="In each pairing.")] = 10_000,
    stack: Stack = 100,
    seed: Seed = None,
    workers: WorkerCount = None,
    cluster: Cluster = None,
    state: Annotated[Path, typer.Option(metavar="FILE", help="Keeps finished pairings, to resume from.")] = Path(
        "sidepot-league.json"
    ),
    as_json: AsJson = False,
) -> None:
    """Play every bot against every other, heads-up, and rate them. Run it again to resume.

    Example: sidepot league mine.py:Limper tight weak chump
    """
    from sidepot.arena.league import League

    if not bots:
        add_installed_bots()
    season, notes = League(bots or [], game, hands, stack, seed, state), console(stderr=True)
    if kept := season.pairings - len(season.to_play):
        notes.print(f"Kept from {state}: {kept} of {season.pairings} pairings.", soft_wrap=True)
    if outdated := len(season.outdated):
        notes.print(f"A bot or a setting has changed: playing {outdated} of {season.pairings} pairings again.")
    total = sum(2 * plan.rotations for plan in season.to_play)
    try:
        with progress("Playing", total) as advance, workers_for(workers, cluster) as pool:
            standings = season.play(pool, lambda chunk: advance(chunk.results[0].size))
    except KeyboardInterrupt:
        notes.print(f"Stopped with {len(season.to_play)} of {season.pairings} pairings to go. Run it again to resume.")
        raise typer.Exit(130) from None
    if as_json:
        print_json(standings.to_json())
    else:
        _show(standings)


def _show(standings: "Standings") -> None:
    screen, names = console(), [rating.name for rating in standings.ratings]
    ratings = table(">", "Bot", ">Rating")
    for place, rating in enumerate(standings.ratings, 1):
        ratings.add_row(str(place), rating.name, rate(rating.bb_per_100, rating.ci95))
    screen.print(ratings)
    # A wide league is shown a few columns at a time, so that no figure is cut short.
    widest = max(map(len, names))
    across = max((screen.width - max(widest, 9) - 2) // (max(widest, 17) + 3), 1)
    for start in range(0, len(names), across):
        others = names[start : start + across]
        cross = table("Wins from", *(f">{name}" for name in others))
        for name in names:
            cross.add_row(name, *("" if other == name else rate(*standings.between(name, other)) for other in others))
        screen.print("", cross)
    screen.print(f"\n {standings.hands:,} hands a pairing, seed {standings.seed}. Big blinds per 100 hands, ± 95%.")
    screen.print(" A rating is a bot's average against the others.")
