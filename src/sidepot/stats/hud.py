"""HUD statistics (VPIP, PFR, 3-bet, c-bet, WTSD), each with the number of chances behind it."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from sidepot.rules import State

ENOUGH = 30  # with fewer hands or chances, a figure says little


class Statistic(NamedTuple):
    title: str
    meaning: str
    counted: str
    out_of: str

    def share(self, counts: Counter[str]) -> float | None:
        return counts[self.counted] / counts[self.out_of] if counts[self.out_of] else None


STATISTICS = (
    Statistic("Plays the hand", "Chooses to put chips in during the first round (VPIP)", "entered", "hands"),
    Statistic("Raises early", "Bets or raises in the first round (PFR)", "raised", "hands"),
    Statistic("Re-raises", "Answers the first raise with another (3-bet)", "re-raised", "could re-raise"),
    Statistic("Attacks later", "Later actions that are bets or raises", "later raises", "later actions"),
    Statistic("Gives up", "Folds to a bet after the first round", "later folds", "later bets faced"),
    Statistic(
        "Goes to showdown", "Once past the first round, stays to the end (WTSD)", "showdowns", "saw second street"
    ),
    Statistic("Wins at showdown", "Takes or shares a pot when cards are compared", "showdowns won", "showdowns"),
)
_CONTINUES = Statistic(
    "Keeps betting", "Raised last in the first round, and opens the next (c-bet)", "continued", "could continue"
)
_BY_COUNT = {statistic.counted: statistic for statistic in (*STATISTICS, _CONTINUES)}
# Under the short names that players know them by.
USUAL = {
    "VPIP": _BY_COUNT["entered"],
    "PFR": _BY_COUNT["raised"],
    "3-bet": _BY_COUNT["re-raised"],
    "Agg": _BY_COUNT["later raises"],
    "C-bet": _BY_COUNT["continued"],
    "WTSD": _BY_COUNT["showdowns"],
    "W$SD": _BY_COUNT["showdowns won"],
}


class Figure(NamedTuple):
    name: str
    title: str
    meaning: str
    percent: float | None  # None without a chance
    chances: int

    @property
    def thin(self) -> bool:
        return self.chances < ENOUGH


def figures(counts: Mapping[str, float]) -> list[Figure]:
    """From `count_habits`, summed over hands."""
    found = []
    for name, statistic in USUAL.items():
        chances = int(counts.get(statistic.out_of, 0))
        percent = 100 * counts.get(statistic.counted, 0) / chances if chances else None
        found.append(Figure(name, statistic.title, statistic.meaning, percent, chances))
    return found


def count_habits(state: State) -> list[Counter[str]]:
    """For each seat of a finished hand, the counts behind the usual statistics."""
    habits: list[Counter[str]] = [Counter(hands=1) for _ in state.stacks]
    setup = state.setup
    raises = 0
    out_early = set()
    last_bet_on = 0
    posted = [blind + (setup.posts[seat] if setup.posts else 0) for seat, blind in enumerate(setup.blinds)]
    opener = None  # the last to raise in the first round
    for street, seat, action in state.history:
        own = habits[seat]
        if action.answers != "bet":
            continue
        if street:
            own["later actions"] += 1
            own["later raises"] += action.kind == "raise"
            if street == 1 and seat == opener and not last_bet_on:
                own["could continue"] = 1
                own["continued"] = int(action.kind == "raise")
            if street == last_bet_on:
                own["later bets faced"] += 1
                own["later folds"] += action.kind == "fold"
            if action.kind == "raise":
                last_bet_on = street
            continue
        if action.kind == "fold":
            out_early.add(seat)
        elif action.kind == "raise" or raises or posted[seat] < max(setup.blinds):
            own["entered"] = 1
        if raises == 1:
            own["could re-raise"] = 1
            own["re-raised"] = int(action.kind == "raise")
        if action.kind == "raise":
            own["raised"] = 1
            raises += 1
            opener = seat
    winners = {seat for award in state.awards for seat, _ in award.shares}
    for seat, own in enumerate(habits):
        own["saw second street"] = int(state.street > 0 and seat not in out_early)
        own["showdowns"] = int(len(state.live) > 1 and seat in state.live)
        own["showdowns won"] = int(own["showdowns"] and seat in winners)
    return habits
