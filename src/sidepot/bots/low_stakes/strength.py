"""The one scale on which these players rate a hand after the flop."""

from enum import IntEnum


class Strength(IntEnum):
    """Named for hold'em on a quiet board. A frightening board lowers a hand, and Omaha asks for more."""

    AIR = 0
    HIGH_CARDS = 1
    LOW_PAIR = 2
    MIDDLE_PAIR = 3
    TOP_PAIR = 4
    STRONG = 5  # top pair with a top kicker, an overpair or two pair
    MONSTER = 6
