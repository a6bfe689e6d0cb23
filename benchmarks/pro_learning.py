"""What `pro` gains from its notes: on habits, and on a face that gives the hand away. Heads-up at 100 big blinds."""

import math
import sys

import numpy as np
from _probes import Caller

import sidepot
from sidepot.bots.bot import Policy
from sidepot.bots.character import EXPRESSIONS, FROWN, SMILE
from sidepot.bots.pro import Likeness, Pro
from sidepot.cards.hand_classes.five_card_draw import read_fives
from sidepot.cards.holdings import Holdings
from sidepot.rules import Public

SEED = 704


class Amnesiac(Pro):
    span = 0


class Deadpan(Likeness):
    """A sound draw player, whose face has nothing to do with its cards."""

    span = 0


class OpenBook(Deadpan):
    """The same, but it smiles with a good hand and frowns with any other."""

    def face(self, public: Public, holdings: Holdings) -> Policy:
        good = read_fives(holdings, public.street).strength > (0.92, 0.73)[public.street]
        return EXPRESSIONS, np.eye(len(EXPRESSIONS))[np.where(good, SMILE, FROWN)]


def gain(what: str, game: str, hands: int, *pairings: list[type[sidepot.Bot] | str]) -> bool:
    """The interval takes the two matches as independent. They share their cards, so it errs on the wide side."""
    more, less = (sidepot.match(bots, game=game, hands=hands, seed=SEED).bots[0] for bots in pairings)
    mean, ci95 = more.bb_per_100 - less.bb_per_100, math.hypot(more.ci95, less.ci95)
    both = f"{more.bb_per_100:+.0f} against {less.bb_per_100:+.0f}"
    print(f"{what}: {both}, a gain of {mean:+.0f} ± {ci95:.0f} bb/100 over {hands:,} hands each", flush=True)
    return mean > ci95


if __name__ == "__main__":
    paid = [
        gain("Notes on weak, which folds too much", "nlhe", 6000, [Pro, "weak"], [Amnesiac, "weak"]),
        gain("Notes on a bot that always calls", "nlhe", 2000, [Pro, Caller], [Amnesiac, Caller]),
        gain("Reading an honest face", "draw", 12_000, [Pro, OpenBook], [Pro, Deadpan]),
    ]
    sys.exit(not all(paid))
