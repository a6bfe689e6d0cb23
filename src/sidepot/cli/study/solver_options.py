"""The options that the solver's commands share."""

from typing import Annotated, Any

import typer

_SIZES = 'Percent of the pot. They can differ by street and player: "50; river=50,100; ip turn=75; oop flop=none".'


def option(metavar: str, words: str, **more: Any) -> Any:
    return typer.Option(metavar=metavar, help=words, **more)


Bets = Annotated[str, option("SIZES", _SIZES)]
Raises = Annotated[str, option("SIZES", "The same, of the pot after calling.")]
HoldemGame = Annotated[str, typer.Option("--game", metavar="GAME", help="nlhe, lhe, plhe or spread.")]
BigBlind = Annotated[int | None, option("N", "The smallest bet. Needed in limit games.  [default: 1]")]
MaxRaises = Annotated[int | None, option("N", "On each street.  [default: 3 in limit, else none]", min=0)]
RakePercent = Annotated[float, option("PERCENT", "What the house takes of the pot.")]
RakeCap = Annotated[float | None, option("CHIPS", "The most that it takes.")]
Memory = Annotated[float | None, option("MB", "Refuse a larger solve.  [default: most of what is free]")]
