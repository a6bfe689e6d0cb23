"""The four personalities of Bose and Beemanapalli (2005). Their titles are short enough for a seat."""

from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from sidepot.bots.bayesian.player import BayesianPlayer


def _normalised(*rows: tuple[int, int, int, int, int, int]) -> NDArray[np.float64]:
    return np.asarray(np.array(rows) / np.sum(rows, axis=1, keepdims=True))


class Personality(BayesianPlayer):
    table: ClassVar[NDArray[np.float64]]  # fold, call, +1, +2, +5 and +10, from the weakest hands to the strongest

    def odds(self) -> NDArray[np.float64]:
        return self.table


class AggressiveLoose(Personality):
    """Raises more often than not with any two cards, and hardly ever folds."""

    name = "aggressive-loose"
    title = "Loose raiser"
    tells = (0.15, 0.55, 0.25, 0.05)
    table = _normalised(
        (5, 40, 30, 15, 5, 5),
        (5, 40, 25, 15, 10, 10),
        (0, 30, 25, 15, 15, 15),
        (0, 20, 25, 20, 20, 15),
        (0, 25, 25, 25, 20, 20),
    )


class AggressiveTight(Personality):
    """Would rather raise than call, but now and then lets even a good hand go."""

    name = "aggressive-tight"
    title = "Tight raiser"
    tells = (0.1, 0.45, 0.15, 0.3)
    table = _normalised(
        (15, 35, 20, 15, 10, 5),
        (15, 30, 25, 15, 10, 5),
        (10, 25, 20, 20, 15, 10),
        (10, 20, 20, 25, 15, 10),
        (0, 25, 25, 25, 15, 10),
    )


class ConservativeLoose(Personality):
    """Ambles along with most hands, and raises more once it has a good one."""

    name = "conservative-loose"
    title = "Loose caller"
    tells = (0.75, 0.15, 0.0, 0.1)
    table = _normalised(
        (20, 45, 15, 10, 5, 5),
        (10, 55, 15, 10, 5, 5),
        (10, 55, 15, 15, 5, 5),
        (5, 30, 20, 20, 15, 10),
        (5, 45, 20, 25, 15, 10),
    )


class ConservativeTight(Personality):
    """Mostly calls, and keeps its big raises for its very best hands."""

    name = "conservative-tight"
    title = "Tight caller"
    tells = (0.6, 0.05, 0.0, 0.35)
    table = _normalised(
        (20, 65, 10, 5, 0, 0),
        (15, 65, 10, 10, 0, 0),
        (10, 70, 10, 10, 0, 0),
        (5, 50, 20, 10, 10, 5),
        (5, 45, 20, 15, 10, 5),
    )
