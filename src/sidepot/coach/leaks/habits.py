"""What a coach counts in each situation, and the words for it."""

from typing import Literal, NamedTuple, TypeAlias

from sidepot.coach.leaks.situations import SHORT_STACK
from sidepot.coach.results import Decision

Counted: TypeAlias = Literal["fold", "call", "raise", "stay"]  # to stay is to call or raise
FAULTS = ("tight", "loose", "passive", "wild", "large", "small")


class Habit(NamedTuple):
    words: str  # they follow "You", and the first is a verb
    counted: Counted


class Situation(NamedTuple):
    about: str
    tight: Habit  # what shows too many folds
    loose: Habit  # and too few
    raising: Habit
    places: str = ""  # which of `_PLACES` it has
    after_the_flop: bool = False
    trainer: str = ""  # the situation of the preflop trainer that drills it
    passive: Habit | None = None  # what shows calls in place of raises, if `raising` doesn't

    def habit(self, fault: str) -> Habit:
        special = {"tight": self.tight, "loose": self.loose, "passive": self.passive}
        return special.get(fault) or self.raising

    def where(self, place: str) -> str:
        """Such as " against the button", or empty."""
        return f" {_PLACES[self.places][place]}" if place else ""

    def has(self, place: str) -> bool:
        return not place or place in _PLACES.get(self.places, ())


_SEATS = {"BTN": "the button", "SB": "the small blind", "BB": "the big blind", "CO": "the cutoff", "HJ": "the hijack"}
_SEATS |= {"LJ": "the lojack", "UTG": "under the gun", "UTG+1": "UTG+1", "UTG+2": "UTG+2", "UTG+3": "UTG+3"}
_PLACES = {
    "own": {key: f"from {seat}" for key, seat in _SEATS.items()},
    "opener": {key: f"against {seat}" for key, seat in _SEATS.items()} | {"UTG": "against the player under the gun"},
    "position": {"ip": "in position", "oop": "out of position"},
    "street": {street: f"on the {street}" for street in ("flop", "turn", "river")},
}


def _defending(blind: str) -> Situation:
    defend, about = Habit(f"defend your {blind}", "stay"), f"You are in the {blind}, and one player has raised."
    return Situation(about, defend, defend, Habit(f"3-bet from the {blind}", "raise"), "opener", trainer="blind")


def _facing(about: str, bets: str, raising: str, places: str = "", after: bool = True, trainer: str = "") -> Situation:
    fold, stay = Habit(f"fold to {bets}", "fold"), Habit(f"call {bets}", "call")
    stay = stay if after else Habit(f"continue against {bets}", "stay")
    return Situation(about, fold, stay, Habit(raising, "raise"), places, after, trainer)


def _betting(about: str, words: str, places: str = "") -> Situation:
    bet = Habit(words, "raise")
    return Situation(about, Habit("fold for nothing", "fold"), bet, bet, places, after_the_flop=True)


_OPEN, _JOIN, _SHORT = (
    Habit("open", "raise"),
    Habit("come in behind limpers", "stay"),
    Habit("come in with short stacks", "stay"),
)
SITUATIONS = {
    "open": Situation(
        "Everyone has folded to you. To open is to raise, and to limp is to call.",
        _OPEN,
        _OPEN,
        _OPEN,
        "own",
        trainer="open",
        passive=Habit("limp", "call"),
    ),
    "limpers": Situation(
        "Others have limped: they only called the big blind.", _JOIN, _JOIN, Habit("raise limpers", "raise")
    ),
    "limped": Situation(
        "You limped, which is to call the big blind, and someone raised.",
        Habit("fold after limping", "fold"),
        Habit("call raises after limping", "call"),
        Habit("limp-reraise", "raise"),
    ),
    "facing_open": Situation(
        "One player has raised, and you are not in a blind. To 3-bet is to raise again.",
        Habit("fold to opens", "fold"),
        Habit("enter raised pots", "stay"),
        Habit("3-bet", "raise"),
        "opener",
        trainer="facing",
    ),
    "small_blind": _defending("small blind"),
    "big_blind": _defending("big blind"),
    "three_bet": _facing("You opened, and were raised again: a 3-bet.", "3-bets", "4-bet", "own", False, "3-bet"),
    "two_raises": _facing("Two others have raised before the flop.", "two raises", "4-bet cold", after=False),
    "four_bet": _facing("There have been three raises or more before the flop.", "4-bets", "5-bet", after=False),
    "short": Situation(
        f"At most {SHORT_STACK} big blinds are in play, and nobody has raised.",
        _SHORT,
        _SHORT,
        Habit("raise with short stacks", "raise"),
        trainer="shove",
    ),
    "short_raised": _facing(
        f"At most {SHORT_STACK} big blinds are in play, and someone has raised.",
        "short-stack raises",
        "reraise with short stacks",
        after=False,
        trainer="shove",
    ),
    "cbet": _betting("You raised last before the flop. A c-bet is your bet on the flop.", "c-bet", "position"),
    "barrel": _betting("You bet or raised last on the flop, and the turn has come.", "bet the turn again", "position"),
    "lead": _betting("The last player to bet or raise acts after you.", "lead into the raiser", "street"),
    "stab": _betting("Nobody is betting, and the last to do so was not you.", "bet at unclaimed pots", "street"),
    "river_value": _betting("Nobody has bet the river, and your hand is likely best.", "value-bet the river"),
    "river_bluff": _betting("Nobody has bet the river, and your hand is likely behind.", "bluff the river"),
    "facing_cbet": _facing("The raiser before the flop bets the flop: a c-bet.", "c-bets", "raise c-bets", "position"),
    "facing_bet": _facing("You face a bet on the flop or the turn, and no c-bet.", "bets", "raise bets", "street"),
    "river_call": _facing("You face a bet on the river.", "river bets", "raise river bets"),
    "raised": _facing("A bet has been raised after the flop.", "raises", "reraise", "street"),
}


def fault_of(decision: Decision) -> str:
    """One of `FAULTS`, for an error."""
    played, best, opening = decision.played, decision.best, decision.situation.startswith("open")
    if played.kind == "fold":
        return "tight"
    if played.kind == best.kind:
        return "large" if played.to > best.to else "small"
    if best.kind == "fold" and not (decision.street and played.kind == "raise"):
        return "passive" if opening and played.kind == "call" else "loose"
    if played.kind == "call":
        return "passive"
    return "loose" if opening else "wild"
