"""What the house takes from a pot."""

import math
from typing import NamedTuple


class Rake(NamedTuple):
    percent: float = 0
    cap: float = math.inf  # chips

    def on(self, pot: int) -> float:
        """`pot` is without any bet that nobody called."""
        return min(pot * self.percent / 100, self.cap)


NO_RAKE = Rake()
