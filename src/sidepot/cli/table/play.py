"""`sidepot play`."""

import traceback
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Annotated

import typer

from sidepot.cli.output import GameKey


def play(
    bots: Annotated[
        list[str] | None,
        typer.Argument(metavar="BOT", help="One to nine names from `sidepot bots`, FILE.py:Class or AGENT.json."),
    ] = None,
    game: GameKey = "nlhe",
    stack: Annotated[int, typer.Option(min=1, metavar="BB", help="Starting stacks, in big blinds.")] = 100,
    ante: Annotated[int, typer.Option(min=0, metavar="CHIPS", help="From every player, each hand.")] = 0,
    max_raises: Annotated[int | None, typer.Option(min=0, metavar="N", help="The cap on raises in a round.")] = None,
    rebuys: Annotated[bool, typer.Option("--rebuys", help="A player who loses everything buys in again.")] = False,
    faces: Annotated[
        bool | None, typer.Option("--faces/--no-faces", help="Poker faces.  [default: on in draw]")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Deal the same cards every time.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE.phhs", help="Add each hand, as you saw it.")] = None,
) -> None:
    """Play in the terminal. The blinds are 50 and 100 (in spread, 100 and 100; in draw, an ante of 50).

    Example: sidepot play tight aggressive --game lhe
    """
    from sidepot.bots import BotError, usual_lineup
    from sidepot.bots.loading import register_bot
    from sidepot.cli.table.terminal import Terminal
    from sidepot.play import Player, Sitting
    from sidepot.rules import Stakes, find_game

    players = [Player("You"), *(Player.of_bot(register_bot(bot)) for bot in bots or usual_lineup(find_game(game)))]
    stakes = Stakes(ante=ante, max_raises=max_raises, faces=faces)
    stacks = [stack * stakes.big_blind] * len(players)
    try:
        Terminal(out).play(Sitting.start(players, game, stakes, stacks, rebuys, seed))
    except BotError as error:
        with NamedTemporaryFile("w", encoding="utf-8", prefix="sidepot-bot-", suffix=".log", delete=False) as log:
            traceback.print_exception(error, file=log)
        raise BotError(f"{error}. The details, which may show its cards, are in {log.name}") from None
