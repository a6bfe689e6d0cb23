"""HUD statistics (VPIP, PFR, 3-bet, c-bet, WTSD and the rest), each with the number of chances behind it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sidepot.rules import State
from sidepot.stats.habits import habits_in

ENOUGH = 30  # with fewer hands or chances, a figure says little


class Statistic(NamedTuple):
    key: str  # in JSON and in addresses
    name: str  # as trackers have it
    title: str
    meaning: str
    counted: str  # these two are among `habits.COUNTS`
    out_of: str

    def share(self, counts: Counter[str]) -> float | None:
        return counts[self.counted] / counts[self.out_of] if counts[self.out_of] else None


# fmt: off
FIRST_ROUND = (
    Statistic("vpip", "VPIP", "Plays the hand",
              "Chooses to put chips in during the first round (VPIP)", "entered", "hands"),
    Statistic("pfr", "PFR", "Raises early",
              "Bets or raises in the first round (PFR)", "raised", "hands"),
    Statistic("open", "RFI", "Opens",
              "Raises when everyone before has folded", "opened", "could open"),
    Statistic("limp", "Limp", "Limps",
              "Just calls the big blind when nobody has raised", "limped", "could limp"),
    Statistic("steal", "Steal", "Goes for the blinds",
              "Opens from the cutoff, the button or the small blind", "stole", "could steal"),
    Statistic("fold_to_steal", "Fold to steal", "Gives up a blind",
              "Folds a blind to a steal that nobody has called", "folded to steal", "steals faced"),
    Statistic("resteal", "3-bet a steal", "Fights for a blind",
              "Raises a steal that nobody has called, from a blind", "re-stole", "could re-steal"),
    Statistic("cold_call", "Cold call", "Calls an open",
              "Calls the first raise, with no chips in the pot yet", "cold-called", "could cold-call"),
    Statistic("three_bet", "3-bet", "Re-raises",
              "Answers the first raise with another (3-bet)", "re-raised", "could re-raise"),
    Statistic("squeeze", "Squeeze", "Raises over callers",
              "Re-raises after a raise and a call", "squeezed", "could squeeze"),
    Statistic("fold_to_three_bet", "Fold to 3-bet", "Gives up a raise",
              "Makes the first raise, and folds to the second", "folded to 3-bet", "3-bets faced"),
    Statistic("four_bet", "4-bet", "Raises a re-raise",
              "Answers the second raise with a third", "4-bet", "could 4-bet"),
    Statistic("fold_to_four_bet", "Fold to 4-bet", "Gives up a re-raise",
              "Makes the second raise, and folds to the third", "folded to 4-bet", "4-bets faced"),
)
LATER_ROUNDS = (
    Statistic("cbet", "C-bet", "Keeps betting",
              "Raised last in the first round, and opens the next (c-bet)", "continued", "could continue"),
    Statistic("fold_to_cbet", "Fold to c-bet", "Gives up the flop",
              "Folds to a c-bet that nobody has raised", "folded to c-bet", "c-bets faced"),
    Statistic("turn_cbet", "Turn c-bet", "Bets again",
              "Bets the turn, after a c-bet that was only called", "barrelled", "could barrel"),
    Statistic("fold_to_turn_cbet", "Fold to turn c-bet", "Gives up the turn",
              "Folds to a turn c-bet that nobody has raised", "folded to barrel", "barrels faced"),
    Statistic("donk", "Donk bet", "Leads into the raiser",
              "Bets the flop before the last raiser has had a turn", "donked", "could donk"),
    Statistic("check_raise", "Check-raise", "Checks, then raises",
              "Checks, and raises the bet that follows", "check-raised", "could check-raise"),
    Statistic("aggression", "Agg", "Attacks later",
              "Later actions that are bets or raises", "later raises", "later actions"),
    Statistic("fold_to_bet", "Fold to bet", "Gives up",
              "Folds to a bet after the first round", "later folds", "later bets faced"),
    Statistic("wwsf", "WWSF", "Wins after the flop",
              "Once past the first round, takes or shares a pot", "won later", "saw second street"),
    Statistic("wtsd", "WTSD", "Goes to showdown",
              "Once past the first round, stays to the end (WTSD)", "showdowns", "saw second street"),
    Statistic("wsd", "W$SD", "Wins at showdown",
              "Takes or shares a pot when cards are compared", "showdowns won", "showdowns"),
)
# fmt: on
EVERY = {statistic.key: statistic for statistic in (*FIRST_ROUND, *LATER_ROUNDS)}
# Those of a match's report, and those at a seat and under Progress.
STATISTICS = tuple(EVERY[key] for key in ("vpip", "pfr", "three_bet", "aggression", "fold_to_bet", "wtsd", "wsd"))
USUAL = tuple(EVERY[key] for key in ("vpip", "pfr", "three_bet", "aggression", "cbet", "wtsd", "wsd"))


class Figure(NamedTuple):
    name: str
    title: str
    meaning: str
    percent: float | None  # None without a chance
    chances: int

    @property
    def thin(self) -> bool:
        return self.chances < ENOUGH


def figures(counts: Mapping[str, float], statistics: Iterable[Statistic] = USUAL) -> list[Figure]:
    """From `count_habits`, summed over hands."""
    found = []
    for statistic in statistics:
        chances = int(counts.get(statistic.out_of, 0))
        percent = 100 * counts.get(statistic.counted, 0) / chances if chances else None
        found.append(Figure(statistic.name, statistic.title, statistic.meaning, percent, chances))
    return found


def count_habits(state: State) -> list[Counter[str]]:
    """For each seat of a finished hand, the counts behind the statistics."""
    return list(map(Counter, habits_in(state)))
