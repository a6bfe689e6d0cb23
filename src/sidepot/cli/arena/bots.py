"""`sidepot bots` and `sidepot ask`."""

import sys
from collections import defaultdict
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from sidepot.cli.output import AsJson, card_faces, console, print_json, table
from sidepot.errors import InvalidError


def add_installed_bots() -> None:
    from sidepot.bots.loading import register_installed

    for fault in register_installed().values():
        print(f"Warning: {fault}", file=sys.stderr)


def bots(as_json: AsJson = False) -> None:
    """List the opponents, with their difficulty from 1 to 5. Those of installed packages are among them.

    Example: sidepot bots --json
    """
    from sidepot.bots import BOTS

    add_installed_bots()
    if as_json:
        shown = ("name", "games", "max_seats", "description", "difficulty")
        print_json([{key: getattr(bot, key) for key in shown} for bot in BOTS.values()])
        return
    by_games = defaultdict(list)
    for bot in sorted(BOTS.values(), key=lambda bot: bot.difficulty or 0):
        by_games[", ".join(bot.games)].append(bot)
    for games, alike in sorted(by_games.items(), key=lambda group: -len(group[1])):
        rows = table("Name", ">Difficulty", "Style")
        for bot in alike:
            rows.add_row(bot.name, str(bot.difficulty or ""), bot.description)
        console().rule(f"In {games}", align="left", style="dim")
        console().print(rows, "")


def ask(
    bot: Annotated[
        str, typer.Argument(metavar="BOT", help="A name from `sidepot bots`, FILE.py:Class or a trained file.")
    ],
    file: Annotated[Path, typer.Argument(metavar="FILE.phh", help="A hand that stops at a player's turn.")],
    as_json: AsJson = False,
) -> None:
    """Show what a bot would do in the seat to act.

    Example: sidepot ask tight hand.phh
    """
    from sidepot.bots import odds_of
    from sidepot.bots.loading import load_bot
    from sidepot.bots.registry import require_plays
    from sidepot.bots.turn import guarded, start_late
    from sidepot.history.phh.codec import read_hand
    from sidepot.history.text import read_text
    from sidepot.play.words import action_in_words

    try:
        record = read_hand(read_text(file))
    except InvalidError as error:
        raise InvalidError(f"{file}: {error}") from None
    hand, currency = record.replay(), record.origin.currency
    view = hand.view_to_act()
    with redirect_stdout(sys.stderr):  # a bot's own printing must not spoil the JSON
        player = guarded(bot, require_plays(load_bot(bot), view.state.game, len(view.players)))
        start_late(player, hand, view.seat)
        odds = odds_of(player, view)
    if as_json:
        policy = {str(action): chance for action, chance in odds.items()}
        print_json({"policy": policy} | ({"cents_of": currency} if currency else {}))
        return
    screen, rows = console(), table("Action", ">Odds")
    board = ["on", card_faces(view.board)] if view.board else []
    pot = f"with {view.pot:,}{' cents' * bool(currency)} in the pot\n"
    screen.print(f"p{view.seat + 1} holds", card_faces(view.hole), *board, pot)
    for action, chance in odds.items():
        rows.add_row(action_in_words(action, view), f"{chance:.1%}")
    screen.print(rows)
