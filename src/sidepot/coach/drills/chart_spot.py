"""A decision on a preflop chart, as it is stored. It names no odds, so it is always asked by today's chart."""

from msgspec import Struct

_OF_THE_POT, _AT_MOST = 0.03, 0.1  # a loss that is no error: as a share of the pot, and in big blinds


class ChartSpot(Struct, frozen=True):
    seats: int
    stack: int  # big blinds
    ante: bool  # of one big blind, from the big blind
    shove: bool  # only all-in or fold
    line: tuple[str, ...] = ()
    hand: str = ""  # such as AKs
    version: int = 1


class ChartKey(Struct, frozen=True):
    """What the chart said of each answer when the question was asked."""

    spot: ChartSpot
    odds: tuple[float, ...]
    losses: tuple[float, ...]  # in big blinds. What sound play mixes in loses nothing
    pot: float

    def allows(self, answer: int) -> bool:
        return self.losses[answer] <= tolerance(self.pot)


def tolerance(pot: float) -> float:
    """The largest loss that counts as right, in big blinds."""
    return min(_OF_THE_POT * pot, _AT_MOST)
