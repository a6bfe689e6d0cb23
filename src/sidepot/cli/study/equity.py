"""`sidepot equity`."""

from dataclasses import asdict
from typing import Annotated

import typer

from sidepot.cli.output import AsJson, GameKey, console, print_json, table


def equity(
    hands: Annotated[
        list[str], typer.Argument(metavar="HAND_OR_RANGE...", help='For each player: AhKh, "QQ+, AKs" or random.')
    ],
    board: Annotated[str, typer.Option(metavar="CARDS", help="Up to five cards.")] = "",
    dead: Annotated[str, typer.Option(metavar="CARDS", help="Cards that nobody can get.")] = "",
    game: GameKey = "nlhe",
    exact: Annotated[bool, typer.Option("--exact", help="Count every deal, even where that is slow.")] = False,
    trials: Annotated[int | None, typer.Option(min=1, metavar="N", help="Sample this many deals.")] = None,
    threads: Annotated[int | None, typer.Option(min=1, metavar="N", help="[default: all cores]")] = None,
    seed: Annotated[int | None, typer.Option(min=0, metavar="N", help="Sample the same deals every time.")] = None,
    as_json: AsJson = False,
) -> None:
    """Work out how often each hand or range wins.

    Example: sidepot equity AhKh "QQ+, AJs+" --board Td9d6h
    """
    if exact and trials:
        raise typer.BadParameter("give --exact or --trials, not both")
    hands = "\0".join(hands).replace(",\0", ", ").split("\0")  # a range typed with gaps and no quotes
    from rich.progress_bar import ProgressBar

    from sidepot.cards.equity import calculator
    from sidepot.kernels.jit import compiling_time

    with (
        console(stderr=True).status("Dealing (the first run on a machine compiles for a while)"),
        compiling_time() as spent,
    ):
        result = calculator.equity(
            hands, board, dead, game=game, exact=exact or None, trials=trials, threads=threads, seed=seed
        )
    seconds = max(result.seconds - spent(), 0.0)
    if as_json:
        print_json(asdict(result) | {"seconds": seconds})
        return
    rows = table("Player", ">Equity", ">Win", ">Tie", "")
    for hand, *shares in zip(hands, result.equity, result.win, result.tie, strict=True):
        bar = ProgressBar(1, shares[0], width=24, complete_style="green", finished_style="green")
        rows.add_row(hand, *(f"{share:.2%}" for share in shares), bar)
    how = "Exact" if result.exact else f"Sampled from {result.trials:,} deals, standard error {result.stderr:.3%}"
    console().print(rows, f" {how}, in {seconds:.3f} s", sep="\n")
