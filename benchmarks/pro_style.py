"""`pro` six-handed against copies of itself, beside the players in `pluribus.phhs` under SIDEPOT_TEST_HANDS."""

import os
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from random import Random

from _table import hands_between

from sidepot.bots.pro import Pro
from sidepot.history.phh.codec import read_hands
from sidepot.history.phh.record import Record
from sidepot.rules import State
from sidepot.stats.hud import count_habits

HANDS = 4000
EARLY, BUTTON = 2, 5
RATES = {
    "Enters the pot": ("entered", "hands"),
    "Raises before the flop": ("raised", "hands"),
    "Re-raises, given the chance": ("re-raised", "could re-raise"),
    "Enters first to act": ("entered early", "early"),
    "Enters on the button": ("entered on the button", "button"),
    "Bets or raises, of later actions": ("later raises", "later actions"),
    "Folds to later bets": ("later folds", "later bets faced"),
    "Goes on to showdown": ("showdowns", "saw second street"),
    "Limps, given the chance": ("limped", "could limp"),
    "Folds to a 3-bet": ("folded to 3-bet", "3-bets faced"),
    "Continuation-bets": ("continued", "could continue"),
    "Leads into the raiser": ("donked", "could donk"),
}
MARKS = {
    "Enters the pot": (20, 30),
    "Raises before the flop": (15, 24),
    "Re-raises, given the chance": (5, 11),
    "Folds to a 3-bet": (35, 67),  # above two thirds, a 3-bet pays with any cards
}


def rates(who: str, states: Iterable[State]) -> dict[str, tuple[float, float]]:
    """In percent, each with the half-width of a binomial 95% interval."""
    counts: Counter[str] = Counter()
    for habits in map(count_habits, states):
        for own in habits:
            counts.update(own)
        counts.update({"early": 1, "entered early": habits[EARLY]["entered"]})
        counts.update({"button": 1, "entered on the button": habits[BUTTON]["entered"]})
    print(f"{who}, {counts['early']:,} hands")
    found = {}
    for name, (done, chances) in RATES.items():
        share = counts[done] / counts[chances]
        found[name] = 100 * share, 196 * (share * (1 - share) / counts[chances]) ** 0.5
        print("  {}: {:.1f} ± {:.1f}%".format(name, *found[name]), flush=True)
    return found


def print_pluribus() -> None:
    if folder := os.environ.get("SIDEPOT_TEST_HANDS"):
        records = read_hands((Path(folder) / "pluribus.phhs").read_text("utf-8"))
        rates("Pluribus and its opponents", (one.replay().state for one in records if isinstance(one, Record)))


def main() -> bool:
    print_pluribus()
    own = rates("pro", (hand.state for hand, _ in hands_between([Pro() for _ in range(6)], "nlhe", HANDS, Random(705))))
    human = all(low + own[name][1] < own[name][0] < high - own[name][1] for name, (low, high) in MARKS.items())
    return human and own["Enters on the button"][0] - own["Enters on the button"][1] > sum(own["Enters first to act"])


if __name__ == "__main__":
    sys.exit(not main())
