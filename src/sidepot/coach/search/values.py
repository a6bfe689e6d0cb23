"""The rollouts' values for each choice, with their errors."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sidepot.cards.holdings import Weights
from sidepot.rules import Action
from sidepot.stats.intervals import half_width

ROUNDING = 1e-7  # big blinds


@dataclass(frozen=True)
class Values:
    actions: list[Action]
    table: Weights  # big blinds, by rollout and action. Neighbouring rollouts are alike
    weights: Weights  # of the rollouts
    stood_in: frozenset[int] = frozenset()
    later: Sequence[float] = ()  # by action: the part of its value that comes from the betting on later streets

    @property
    def exact(self) -> bool:
        return len(self.table) == 1

    @cached_property
    def means(self) -> list[float]:
        return [float(mean) for mean in self.weights @ self.table]

    def error(self, action: int, less: int | None = None) -> float:
        """The standard error of one action's value, or of its difference from another's."""
        if self.exact:
            return 0.0
        steps = np.diff(self.table[:, action] - (0 if less is None else self.table[:, less])) ** 2
        either_side = np.concatenate([steps[:1], steps]) + np.concatenate([steps, steps[-1:]])
        return float(np.sqrt(self.weights**2 @ either_side / 4))

    def lead(self, better: int, worse: int, doubt: float = 0) -> float:
        """How much more one action is surely worth: 0 within the error, and nearer the plain gap as that grows clear.

        Of several noisy values one will look good by luck, so the margin widens with their number. `doubt` is a further
        margin, in big blinds.
        """
        gap = self.means[better] - self.means[worse]
        error = self.error(better, worse)
        noise = half_width(error**2, len(self.table), 0.1 / max(len(self.actions) - 1, 2)) if error else 0.0
        margin = math.hypot(noise, doubt)
        return gap - margin**2 / gap if gap > max(margin, ROUNDING) else 0.0
