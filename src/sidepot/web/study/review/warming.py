"""Loading or compiling the coach's kernels before the first meter is asked for."""

from sidepot.coach.drills.custom_spot import set_up
from sidepot.rules import GAMES


def warm_up() -> None:
    from sidepot.coach.advice import advise
    from sidepot.coach.meter import read_meter

    spot = set_up(GAMES["nlhe"], ["tight", "chump"], "BTN", "Ah Kh", "Qh 7h 2c", "call, call, check, check, check")
    read_meter(spot.view(), spot.opponents())
    advise(spot.view(), spot.opponents(), effort=0.1)
