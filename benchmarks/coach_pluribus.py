"""Does the coach leave a great player alone? It grades a seeded sample of Pluribus's own decisions.

`python benchmarks/coach_pluribus.py [preflop | postflop] [--decisions N]`, with `pluribus.phhs` under
SIDEPOT_TEST_HANDS. These hands are a test set: tune nothing on them.
"""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from scipy.stats import binomtest

from sidepot import Action, View
from sidepot.coach.grades import grade
from sidepot.coach.results import GRADES, Decision
from sidepot.history.phh.codec import read_hands
from sidepot.history.phh.record import Record
from sidepot.rules import Act, Hand

SEED = 2028
# The usual sample, the grades that count against the coach, and the share that they must stay under.
PARTS = {
    "preflop": (1000, ("inaccuracy", "mistake", "blunder"), 0.02),
    "postflop": (300, ("mistake", "blunder"), 0.05),
}


def pluribus_decisions() -> Iterator[tuple[View, Action]]:
    text = (Path(os.environ["SIDEPOT_TEST_HANDS"]) / "pluribus.phhs").read_text("utf-8")
    for whole in (record.replay() for record in read_hands(text) if isinstance(record, Record)):
        hand, seat = Hand.start(whole.state.setup), whole.state.setup.players.index("Pluribus")
        for event in whole.events:
            if isinstance(event, Act) and event.seat == seat and event.action.answers == "bet":
                yield hand.view(seat), event.action
            hand = hand.apply(event)


def cannot_tell(decision: Decision) -> bool:
    """No solve stands behind the verdict, or it declines to choose."""
    return decision.basis != "solved" or "can't tell" in decision.why


def share(count: int, total: int) -> str:
    low, high = binomtest(count, total).proportion_ci(method="wilson")
    return f"{count / total:.1%} ({low:.1%} to {high:.1%})"


def measure(part: str, turns: list[tuple[View, Action]], size: int | None) -> bool:
    usual, counted, mark = PARTS[part]
    own = [turn for turn in turns if bool(turn[0].street) == (part == "postflop")]
    sample = Random(SEED).sample(own, min(size or usual, len(own)))
    sample.sort(key=lambda turn: repr(turn[0].state.events))  # so that solves are shared
    decisions = [grade(view, [None] * len(view.players), action) for view, action in sample]
    grades, total = Counter(decision.grade for decision in decisions), len(decisions)
    against, unsure = sum(grades[name] for name in counted), sum(map(cannot_tell, decisions))
    all_pass = sum(all(choice.top for choice in decision.choices) for decision in decisions)
    print(f"{part}, {total:,} of {len(own):,} decisions: " + ", ".join(f"{grades[name]} {name}" for name in GRADES))
    print(f"  {counted[0].capitalize()} or worse: {share(against, total)}. The mark is under {mark:.0%}.")
    print(f"  Can't tell: {share(unsure, total)}. No choice would be an error: {share(all_pass, total)}.", flush=True)
    return against / total < mark and not unsure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS)
    parser.add_argument("--decisions", type=int, help="in each part's sample")
    given = parser.parse_args()
    turns = list(pluribus_decisions())
    print("Shares have 95% intervals.")
    passed = [measure(part, turns, given.decisions) for part in ([given.part] if given.part else PARTS)]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
