"""`sidepot serve`: the table in the browser."""

from typing import Annotated

import typer

from sidepot.cli.arena.bots import add_installed_bots


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on. 0.0.0.0 lets your network in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on. 0 picks a free one.")] = 8000,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Don't open a browser.")] = False,
    bots: Annotated[
        list[str] | None,
        typer.Option("--bot", metavar="BOT", help="Your own opponent: FILE.py:Class or AGENT.json. May be repeated."),
    ] = None,
    workers: Annotated[
        int, typer.Option(min=1, max=64, help="How many processes answer players. Each can use a core.")
    ] = 1,
) -> None:
    """Open the poker room in your browser.

    Example: sidepot serve --port 8080 --bot mine.py:Limper
    """
    import threading
    import webbrowser

    from sidepot.bots.loading import register_bot
    from sidepot.web.server import start

    names = [register_bot(spec) for spec in bots or []]
    add_installed_bots()

    def announce(url: str) -> None:
        typer.echo(f"sidepot is open at {url} (Ctrl+C closes it; your games are kept)")
        if names:
            typer.echo(f"Start a new game there to play against {', '.join(names)}.")
        if not no_browser:
            # Some browsers don't return until they are closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    start.serve(host, port, announce, bots or [], workers)
