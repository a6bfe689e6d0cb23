"""Made hands, as the chart players tell them apart."""

from enum import IntEnum


class Tier(IntEnum):
    NOTHING = 0
    BOTTOM_PAIR = 1  # or a pocket pair under the whole board
    MIDDLE_PAIR = 2
    TOP_PAIR = 3  # or an overpair
    TWO_PAIR = 4
    TRIPS_OR_BETTER = 5
