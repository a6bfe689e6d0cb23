"""How soon `pro` notices a change of gear, and how often it sees one that isn't there. Heads-up no-limit."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from _table import hands_between

from sidepot.bots import BOTS, Bot
from sidepot.bots.pro import Pro
from sidepot.bots.pro.opponent_model.gears import USUAL, WILD, gear_of
from sidepot.bots.pro.opponent_model.notes import opened

SEED = 701
RUNS, STEADY, ALLOWED = 60, 300, 100


def gears_seen(pro: Pro, rival: Bot, hands: int, random: Random) -> Iterator[int]:
    for _ in hands_between([pro, rival], "nlhe", hands, random):
        yield gear_of(opened(pro.notes_on("1")["nlhe"]))


def main() -> None:
    random, waits, alarms = Random(SEED), [], 0
    for _ in range(RUNS):
        pro, last = Pro(), USUAL
        for gear in gears_seen(pro, BOTS["weak"](), STEADY, random):
            alarms, last = alarms + (gear not in (USUAL, last)), gear
        after = enumerate(gears_seen(pro, BOTS["aggressive"](), ALLOWED, random), 1)
        waits.append(next((hands for hands, gear in after if gear == WILD), None))
    flagged = sorted(wait for wait in waits if wait)
    print(f"Flagged within {ALLOWED} hands: {len(flagged)} of {RUNS} runs, median {flagged[len(flagged) // 2]} hands")
    print(f"False alarms: {alarms} in {RUNS * STEADY:,} steady hands of weak")
    for name in ("tight", "aggressive", "odds"):
        seen = [USUAL, *gears_seen(Pro(), BOTS[name](), 2000, random)]
        print(f"False alarms: {sum(now not in (USUAL, then) for then, now in pairwise(seen))} in 2,000 of {name}")


if __name__ == "__main__":
    main()
