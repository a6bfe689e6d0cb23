"""`sidepot serve`: the table in the browser."""

from typing import Annotated

import typer


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on. 0.0.0.0 lets your network in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on. 0 picks a free one.")] = 8000,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Don't open a browser.")] = False,
) -> None:
    """Open the poker room in your browser.

    Example: sidepot serve --port 8080 --no-browser
    """
    import threading
    import webbrowser

    from sidepot.web import server

    def announce(url: str) -> None:
        typer.echo(f"sidepot is open at {url} (Ctrl+C closes it; your games are kept)")
        if not no_browser:
            # Some browsers don't return until they are closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    server.serve(host, port, announce)
