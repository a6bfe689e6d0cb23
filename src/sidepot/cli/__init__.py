"""The `sidepot` command. Commands import what they need as they run, so that `--help` is quick."""

import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from sidepot import __version__
from sidepot.cli.arena import acpc, bots, evolve, exploit, league, match, tournament, train
from sidepot.cli.histories import convert, replay, review, stats, watch
from sidepot.cli.hosting import backup, host, serve
from sidepot.cli.output import complain, owning_up_to_compiling
from sidepot.cli.study import equity, flops, icm, preflop, rank, solve
from sidepot.cli.table import face, play
from sidepot.errors import SidepotError

_TOPICS: dict[str, tuple[Callable[..., None], ...]] = {
    "Play": (serve.serve, play.play, bots.bots, face.face),
    "Study": (rank.rank, equity.equity, icm.icm, preflop.preflop, solve.solve, flops.flops),
    "Hand histories": (stats.stats, review.review, watch.watch, convert.convert, replay.replay),
    "Test a bot": (match.match, tournament.tournament, league.league, exploit.exploit, bots.ask),
    "Train a bot, or connect one": (evolve.evolve, train.train, acpc.acpc, acpc.acpc_seat),
    "Host a room": (backup.backup, backup.restore),
}
_WITHOUT_KERNELS = (rank.rank, replay.replay, convert.convert, face.face, bots.bots, backup.backup, backup.restore)


class _ByTopic(TyperGroup):
    """Typer itself lists commands under headings only when Rich draws the help, which is slow to import."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for topic in _TOPICS:
            commands = [each for each in self.commands.values() if getattr(each, "rich_help_panel", None) == topic]
            with formatter.section(topic):
                formatter.write_dl([(each.name, each.get_short_help_str(limit=100)) for each in commands])


app = typer.Typer(
    cls=_ByTopic,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _topic, _commands in _TOPICS.items():
    for _command in _commands:
        _register = app.command(cls=icm.IcmCommand if _command is icm.icm else None, rich_help_panel=_topic)
        _register(_command if _command in _WITHOUT_KERNELS else owning_up_to_compiling(_command))
app.add_typer(host.app, name="host", rich_help_panel="Host a room")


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
