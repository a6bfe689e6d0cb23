"""`novice` after 50,000 hands against `novice` at the start. Takes a game as an argument: spread by default.

It learns heads-up from the four personalities in turn, and never meets its younger self until the test.
"""

import sys
from collections import deque
from itertools import cycle, islice
from random import Random

import numpy as np
from _hands import profits

from sidepot import View
from sidepot.bots.bayesian import BAYESIANS, Novice
from sidepot.stats.intervals import half_width

LESSONS, HANDS_A_LESSON, TEST_HANDS = 500, 100, 10_000


class Frozen(Novice):
    def end_hand(self, view: View) -> None:
        """Learns nothing."""


game, pupil, random = sys.argv[1] if sys.argv[1:] else "spread", Novice(), Random("lessons")
for teacher in islice(cycle(bot for bot in BAYESIANS if bot is not Novice), LESSONS):
    deque(profits([pupil, teacher()], game, HANDS_A_LESSON, random), maxlen=0)
print("Fold, call, +1, +2, +5 and +10 in percent, from the weakest row:", (100 * pupil.odds()).round(), sep="\n")

taught = Frozen()
taught.memory = pupil.memory
won = 100 * np.array(list(profits([taught, Frozen()], game, TEST_HANDS, Random("test"))))[:, 0]
margin = half_width(won.var(ddof=1) / len(won), len(won))
print(f"{game}, after {LESSONS * HANDS_A_LESSON:,} hands: {won.mean():+.0f} ± {margin:.0f} bb/100 over {len(won):,}")
sys.exit(bool(won.mean() <= margin))
