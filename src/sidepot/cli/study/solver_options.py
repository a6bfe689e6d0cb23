"""The options that the solver's commands share."""

from typing import Annotated, Any

import typer

from sidepot.errors import quoted

_SIZES = 'Percent of the pot. They can differ by street and player: "50; river=50,100; ip turn=75; oop flop=none".'


def option(metavar: str, words: str, **more: Any) -> Any:
    return typer.Option(metavar=metavar, help=words, **more)


def percent_option(words: str) -> Any:
    return option("PERCENT", words, parser=lambda typed: _number(typed, "%"))


def big_blinds_option(words: str) -> Any:
    return option("BB", words, parser=lambda typed: _number(typed, "bb"))


def chips_option(words: str) -> Any:
    return option("N", words, parser=_chips)


def _number(typed: object, unit: str) -> float:
    """With its unit or without. Typer passes a default through here too."""
    try:
        return float(str(typed).lower().strip().removesuffix(unit))
    except ValueError:
        raise typer.BadParameter(f"write a number, like 2.5 or 2.5{unit}, not {quoted(str(typed))}") from None


def _chips(typed: str) -> int:
    try:
        return int(typed)
    except ValueError:
        advice = "For 5.5 big blinds, write 550 with --big-blind 100"
        raise typer.BadParameter(f"write whole chips in digits alone, not {quoted(typed)}. {advice}") from None


Bets = Annotated[str, option("SIZES", _SIZES)]
Raises = Annotated[str, option("SIZES", "The same, of the pot after calling.")]
HoldemGame = Annotated[str, typer.Option("--game", metavar="GAME", help="nlhe, lhe, plhe or spread.")]
BigBlind = Annotated[int | None, option("N", "The smallest bet. Needed in limit games.  [default: 1]")]
MaxRaises = Annotated[int | None, option("N", "On each street.  [default: 3 in limit, else none]", min=0)]
RakePercent = Annotated[float, percent_option("What the house takes of the pot.")]
RakeCap = Annotated[float | None, option("CHIPS", "The most that it takes.")]
Memory = Annotated[float | None, option("MB", "Refuse a larger solve.  [default: most of what is free]")]
