"""The `sidepot` command. Commands import what they need as they run, so that `--help` is quick."""

import sys
from typing import Annotated

import typer

from sidepot import __version__
from sidepot.cli.arena import acpc, bots, evolve, exploit, league, match, tournament, train
from sidepot.cli.histories import convert, replay, review, stats, watch
from sidepot.cli.hosting import backup, host, serve
from sidepot.cli.output import complain, owning_up_to_compiling
from sidepot.cli.study import equity, flops, icm, preflop, rank, solve
from sidepot.cli.table import face, play
from sidepot.errors import SidepotError

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_WITHOUT_KERNELS = (rank.rank, replay.replay, convert.convert, face.face, bots.bots, backup.backup, backup.restore)
for _command in (
    *(serve.serve, play.play, rank.rank, equity.equity, replay.replay, review.review, convert.convert, face.face),
    *(bots.bots, bots.ask, match.match, league.league, exploit.exploit, evolve.evolve, acpc.acpc, acpc.acpc_seat),
    *(solve.solve, flops.flops, preflop.preflop, train.train, backup.backup, backup.restore, watch.watch, stats.stats),
    tournament.tournament,
):
    app.command()(_command if _command in _WITHOUT_KERNELS else owning_up_to_compiling(_command))
app.command(cls=icm.IcmCommand)(owning_up_to_compiling(icm.icm))
app.add_typer(host.app, name="host")


@app.callback(invoke_without_command=True)
def _sidepot(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False
) -> None:
    """A poker room on your own machine. With no command, it opens a table in the browser.

    Example: sidepot play tight aggressive
    """
    if version:
        print(f"sidepot {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        owning_up_to_compiling(serve.serve)()


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")  # not every terminal has suit symbols
    try:
        app(prog_name="sidepot")
    except SidepotError as error:
        complain(getattr(error, "details", str(error)))  # a bot's author gets its own words too
        sys.exit(1)
