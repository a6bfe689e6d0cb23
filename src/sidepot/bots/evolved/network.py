"""The neural network. Its inputs feed four hidden units and three urges, and the hidden units feed the urges too."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sidepot.bots.evolved.betting_inputs import SITUATION
from sidepot.bots.evolved.card_inputs import SENSES

HIDDEN = 4
URGES = 3  # to stay in, to raise, and to bet large
UNITS = HIDDEN + URGES
ROWS = (*SITUATION, *SENSES, *(f"hidden {unit + 1}" for unit in range(HIDDEN)))
FIRST_SENSE, FIRST_HIDDEN = len(SITUATION), len(SITUATION) + len(SENSES)

Genome: TypeAlias = NDArray[np.float64]  # the weight from each of ROWS to each unit

WIRED = np.ones((len(ROWS), UNITS), bool)
WIRED[FIRST_HIDDEN:, :HIDDEN] = False


def action_odds(genome: Genome, situation: list[float], senses: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each row of senses: the odds of a fold, a call, a small wager and a large one."""
    units = senses @ genome[FIRST_SENSE:FIRST_HIDDEN] + np.dot(situation, genome[:FIRST_SENSE])
    urges = units[:, HIDDEN:] + np.maximum(units[:, :HIDDEN], 0) @ genome[FIRST_HIDDEN:, HIDDEN:]
    # A ramp and not a sigmoid, so that it can be certain: it never throws aces away on a whim.
    stay, wager, large = np.minimum(np.maximum(0.5 + urges / 2, 0), 1).T
    return np.array([(1 - wager) * (1 - stay), (1 - wager) * stay, wager * (1 - large), wager * large]).T
