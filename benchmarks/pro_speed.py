"""How long `pro` takes to state its odds for all 1,326 holdings, six-handed against copies of itself."""

import sys
import time
from random import Random

import numpy as np
from _race import processor
from _table import hands_between

from sidepot import Action, View
from sidepot.bots.pro import Pro
from sidepot.bots.pro.buckets.boards import _board_texture
from sidepot.cards.holdings import HOLDINGS
from sidepot.rules import GAMES

HANDS = 400
MEDIAN_MS, WORST_MS = (1, 15, 15, 15), 100
TIMES: list[list[float]] = [[] for _ in MEDIAN_MS]


class Timed(Pro):
    def decide(self, view: View) -> Action | dict[Action, float]:
        if view.board:  # so that no answer gains from another seat's reading of the board
            _board_texture.cache_clear()
        began = time.thread_time()
        self.policy(view.public, HOLDINGS)
        TIMES[view.street].append(1000 * (time.thread_time() - began))
        return super().decide(view)


def main() -> bool:
    for _ in hands_between([Pro(), Pro(), Pro()], "nlhe", 30, Random(0)):
        pass  # loads the kernels
    for _ in hands_between([Timed() for _ in range(6)], "nlhe", HANDS, Random(702)):
        pass
    print(processor())
    for street, times in zip(GAMES["nlhe"].streets, TIMES, strict=True):
        print(f"{street}: median {np.median(times):.2f} ms, worst {max(times):.1f} ms, over {len(times):,} decisions")
    return all(np.median(times) < most and max(times) < WORST_MS for times, most in zip(TIMES, MEDIAN_MS, strict=True))


if __name__ == "__main__":
    sys.exit(not main())
