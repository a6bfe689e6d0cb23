"""What a graded hand adds to the sums that leaks are named from. They can be added up, and taken out again."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from sidepot.coach.leaks.habits import FAULTS, SITUATIONS, fault_of
from sidepot.coach.results import Decision

# By situation: "times"; for each kind of action, "did", "sound" and "squares"; for each fault, "errors" and "cost".
Counts: TypeAlias = dict[str, Counter[str]]
HANDS = "hands"  # among the situations: how many were "graded", and how many of those "in full"


class LeakKey(NamedTuple):
    """Written as "big_blind.tight.BTN", or "big_blind.tight" for all places together."""

    situation: str
    fault: str
    place: str = ""

    def __str__(self) -> str:
        return ".".join(filter(None, self))

    @classmethod
    def read(cls, text: str) -> "LeakKey | None":
        if len(parts := text.split(".")) not in (2, 3) or not all(parts):
            return None
        key = cls(*parts)
        known = key.situation in SITUATIONS and key.fault in FAULTS and SITUATIONS[key.situation].has(key.place)
        return key if known else None

    @classmethod
    def of(cls, decision: Decision) -> "LeakKey | None":
        if not decision.situation or not decision.erred:
            return None
        situation, _, place = decision.situation.partition(".")
        return cls(situation, fault_of(decision), place)

    def covers(self, decision: Decision) -> bool:
        own = LeakKey.of(decision)
        return own is not None and self in (own, own._replace(place=""))


def counts_in(decisions: Iterable[Decision], in_full: bool = True) -> Counts:
    """Of one hand. Without `in_full`, it has only its first grades, and nothing after the flop was looked at."""
    counts: Counts = defaultdict(Counter)
    counts[HANDS].update({"graded": 1, "in full": in_full})
    for decision in decisions:
        # An exploit leaves sound play on purpose, and says nothing of a habit.
        if decision.situation and decision.mark != "exploit":
            counts[decision.situation].update(_amounts(decision))
    return counts


def _amounts(decision: Decision) -> dict[str, float]:
    amounts = {"times": 1.0}
    for kind in ("fold", "call", "raise"):
        did = float(decision.played.kind == kind)
        sound = sum(choice.share for choice in decision.choices if choice.action.kind == kind)
        amounts |= {f"did {kind}": did, f"sound {kind}": sound, f"squares {kind}": (did - sound) ** 2}
    if decision.erred:
        fault = fault_of(decision)
        amounts |= {f"errors {fault}": 1, f"cost {fault}": decision.cost_bb}
    return amounts
