"""Leaks as a coach would name them: a habit that is clearly off, and that costs something."""

from collections import Counter
from dataclasses import dataclass

from sidepot.coach.leaks.counting import HANDS, Counts, LeakKey
from sidepot.coach.leaks.habits import FAULTS, SITUATIONS, Habit

_SURE = 2.5  # standard errors between the habit and sound play's, which takes 7 departures at the least
_LEAST_ERRORS = 5
_LEAST_GAP = 0.02
_LEAST_COST = 0.5  # big blinds per 100 hands
_MOSTLY = 0.5  # of a leak's cost: a place with so much is named in it
_SIZES = {"large": "too big", "small": "too small"}


@dataclass(frozen=True)
class NamedLeak:
    key: LeakKey
    chances: int
    errors: int
    yours: float  # the share of the chances in which the player has the habit
    sound: float | None  # and sound play, with the very same cards. None for a leak of size
    cost_bb: float
    bb_per_100: float

    @property
    def title(self) -> str:
        return title_of(self.key)

    @property
    def about(self) -> str:
        return SITUATIONS[self.key.situation].about

    @property
    def before_the_flop(self) -> bool:
        return not SITUATIONS[self.key.situation].after_the_flop

    @property
    def evidence(self) -> str:
        if self.sound is None:
            return f"{self.errors:,} times in {self.chances:,}"
        verb = _habit(self.key).words.split()[0]
        return f"{self.yours:.0%}, where sound play {verb}s {self.sound:.0%}"

    @property
    def cost(self) -> str:
        return f"{self.bb_per_100:,.0f}" if self.bb_per_100 >= 9.95 else f"{self.bb_per_100:.1f}"

    @property
    def sentence(self) -> str:
        return f"{self.title}: {self.evidence}. That costs {self.cost} bb/100."


def title_of(key: LeakKey) -> str:
    amiss = _SIZES.get(key.fault) or ("too often" if _too_often(key) else "too little")
    return f"You {_habit(key).words} {amiss}{SITUATIONS[key.situation].where(key.place)}"


def named_leaks(counts: Counts) -> list[NamedLeak]:
    """The costliest first. No error is in two of them."""
    hands, found = counts.get(HANDS, Counter()), []
    for name, situation in SITUATIONS.items():
        places = {key.partition(".")[2]: sums for key, sums in counts.items() if key.partition(".")[0] == name}
        if graded := hands["in full" if situation.after_the_flop else "graded"]:
            found += [leak for fault in FAULTS for leak in _leaks(LeakKey(name, fault), places, graded)]
    return sorted(found, key=lambda leak: -leak.bb_per_100)


def _leaks(key: LeakKey, places: Counts, hands: int) -> list[NamedLeak]:
    """One for all places where it is spread over them, and otherwise one for each place that has it."""
    total = Counter[str]()
    for sums in places.values():
        total.update(sums)
    whole = _supported(key, total, hands)
    each = (_supported(key._replace(place=place), sums, hands) for place, sums in places.items() if place)
    parts = [leak for leak in each if leak]
    if whole and all(part.cost_bb < _MOSTLY * whole.cost_bb for part in parts):
        return [whole]
    return parts


def _supported(key: LeakKey, sums: Counter[str], hands: int) -> NamedLeak | None:
    errors, cost, times = round(sums[f"errors {key.fault}"]), sums[f"cost {key.fault}"], round(sums["times"])
    if errors < _LEAST_ERRORS or 100 * cost / hands < _LEAST_COST:
        return None
    if key.fault in _SIZES:
        raises = round(sums["did raise"])
        clear = errors >= _SURE**2 and errors / raises >= _LEAST_GAP
        return NamedLeak(key, raises, errors, errors / raises, None, cost, 100 * cost / hands) if clear else None
    counted = _habit(key).counted
    kind = "fold" if counted == "stay" else counted
    yours, sound = (min(max(sums[f"{whose} {kind}"] / times, 0), 1) for whose in ("did", "sound"))
    if counted == "stay":
        yours, sound = 1 - yours, 1 - sound
    gap = yours - sound if _too_often(key) else sound - yours
    # Each decision is paired with sound play's odds for the same cards, so the luck of the deal cancels.
    clear = gap >= _LEAST_GAP and (gap * times) ** 2 >= _SURE**2 * sums[f"squares {kind}"]
    return NamedLeak(key, times, errors, yours, sound, cost, 100 * cost / hands) if clear else None


def _habit(key: LeakKey) -> Habit:
    return SITUATIONS[key.situation].habit(key.fault)


def _too_often(key: LeakKey) -> bool:
    return key.fault in ("loose", "wild") or _habit(key).counted in ("fold", "call")
