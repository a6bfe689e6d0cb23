"""What is kept about one player in one game. It is stored as JSON, with a list of numbers for each entry."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sidepot.bots.pro.spots import SPOTS
from sidepot.errors import InvalidError
from sidepot.rules import FACES, GAMES

Notes: TypeAlias = dict[str, NDArray[np.float64]]

TIERS = 3  # weak, middling and strong hands
GEARS = 3
_MOST = 1e12

SHAPES: dict[str, tuple[int, ...]] = {
    "met": (1,),  # hands, ever
    # These fade.
    "hands": (3,),  # those with a decision on the first street, and those entered and raised there
    "seen": (SPOTS, 3),  # folds, calls and raises
    "usual": (SPOTS, 3),  # the same, as a sound player in the same gear would have shared them out
    "sizes": (2, 5),
    "called": (2,),  # last bets that were called and shown, and those made with weak hands
    "faces": (len(FACES), TIERS),
    "draws": (2,),  # all, and those of no cards
    # The hidden Markov model.
    "gears": (GEARS,),  # the chance of each, now
    "stung": (1,),  # 1 if the last hand was a big loss
    "shifts": (GEARS, 2 * GEARS * GEARS),  # given each gear now: the expected count of each change of gear
}
FADING = ("hands", "seen", "usual", "sizes", "called", "faces", "draws")


def opened(stored: dict[str, list[float]] | None) -> Notes:
    """Entries that are all zero are not stored."""
    stored = stored or {}
    return {
        key: np.array(stored[key], np.float64).reshape(shape) if key in stored else np.zeros(shape)
        for key, shape in SHAPES.items()
    }


def closed(notes: Notes) -> dict[str, list[float]]:
    return {
        key: numbers.round(2 if key in FADING else 5).ravel().tolist()
        for key, numbers in notes.items()
        if numbers.any()
    }


def check(by_game: Any) -> None:
    if not isinstance(by_game, dict) or not set(by_game) <= set(GAMES):
        raise InvalidError("its notes on a player are not sorted by game")
    for stored in by_game.values():
        if not isinstance(stored, dict) or not set(stored) <= set(SHAPES):
            raise InvalidError("its notes on a player have an unknown entry")
        for key, numbers in stored.items():
            whole = isinstance(numbers, list) and len(numbers) == np.prod(SHAPES[key])
            if not whole or not all(type(number) in (int, float) and 0 <= number <= _MOST for number in numbers):
                raise InvalidError(f'the entry "{key}" in its notes on a player is not a list of counts')
