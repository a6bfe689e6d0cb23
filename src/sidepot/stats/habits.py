"""What each seat did in a hand, and what it had the chance to do: the counts behind every statistic."""

from collections.abc import Iterable
from typing import TypeAlias

from sidepot.rules import Action, Setup, State

Habits: TypeAlias = list[str]  # the name of a count, once for each time that it applies
_Turn: TypeAlias = tuple[int, int, Action]  # street, seat and action

# Each is a chance, and the taking of it. The names are stored, so they never change.
_THREE_BET = "could re-raise", "re-raised"
_ATTACK = "later actions", "later raises"
_GIVE_UP = "later bets faced", "later folds"
_CBET = "could continue", "continued"
_SHOWDOWN = "showdowns", "showdowns won"
_OPEN = "could open", "opened"
_LIMP = "could limp", "limped"
_STEAL = "could steal", "stole"
_FOLD_TO_STEAL = "steals faced", "folded to steal"
_RESTEAL = "could re-steal", "re-stole"
_COLD_CALL = "could cold-call", "cold-called"
_SQUEEZE = "could squeeze", "squeezed"
_FOLD_TO_THREE_BET = "3-bets faced", "folded to 3-bet"
_FOUR_BET = "could 4-bet", "4-bet"
_FOLD_TO_FOUR_BET = "4-bets faced", "folded to 4-bet"
_FOLD_TO_CBET = "c-bets faced", "folded to c-bet"
_BARREL = "could barrel", "barrelled"
_FOLD_TO_BARREL = "barrels faced", "folded to barrel"
_DONK = "could donk", "donked"
_CHECK_RAISE = "could check-raise", "check-raised"

# The counts that each version added. A new count goes in a new version, and kept hands are then counted again.
_ADDED = (
    ("hands", "entered", "raised", *_THREE_BET, *_ATTACK, *_GIVE_UP, *_CBET, "saw second street", *_SHOWDOWN),
    (
        *(*_OPEN, *_LIMP, *_STEAL, *_FOLD_TO_STEAL, *_RESTEAL, *_COLD_CALL, *_SQUEEZE),
        *(*_FOLD_TO_THREE_BET, *_FOUR_BET, *_FOLD_TO_FOUR_BET),
        *(*_FOLD_TO_CBET, *_BARREL, *_FOLD_TO_BARREL, *_DONK, *_CHECK_RAISE, "won later"),
    ),
)
VERSION = len(_ADDED)
COUNTS = tuple(name for names in _ADDED for name in names)

_FLOP, _TURN = 1, 2


def habits_in(state: State, bomb_pot: bool = False) -> list[Habits]:
    """For each seat of a finished hand. "hands" are the chances to enter and to raise, so a bomb pot is not one."""
    betting = HabitCounter(state.setup)
    for own in betting.habits if bomb_pot else ():
        own.remove("hands")
    betting.follow(state.history)
    if state.street:
        winners = {seat for award in state.awards for seat, _ in award.shares}
        for seat in betting.past_first_round:
            _note(betting.habits[seat], ("saw second street", "won later"), seat in winners)
        for seat in state.live if len(state.live) > 1 else ():
            _note(betting.habits[seat], _SHOWDOWN, seat in winners)
    return betting.habits


def as_of(version: int, habits: Habits) -> Habits:
    """Without the counts that a later version added. The first knew no bomb pots."""
    if version == 1 and "hands" not in habits:
        habits = ["hands", *habits]
    return [name for name in habits if any(name in names for names in _ADDED[:version])]


def _note(habits: Habits, names: tuple[str, str], taken: bool) -> None:
    habits += names if taken else names[:1]


class HabitCounter:
    """Follows a hand's betting, which need not be over."""

    def __init__(self, setup: Setup) -> None:
        seats = range(len(setup.stacks))
        self.habits = [["hands"] for _ in seats]
        self.past_first_round = list(seats)
        self._setup, self._live = setup, set(seats)
        self._big_blind = max(setup.blinds)  # or the straddle
        self._street = 0
        self._paid, self._price = 0, self._big_blind  # on earlier streets, and on this one
        self._raisers: list[int] = []  # on this street
        self._callers = 0  # since the last of them
        self._checked: set[int] = set()
        self._stolen = False
        self._aggressor: int | None = None  # raised last in the first round, and has made every bet since

    def follow(self, turns: Iterable[_Turn]) -> None:
        for street, seat, action in turns:
            if (kind := action.kind) == "discard" or kind == "face":
                continue
            if street != self._street:
                self._begin(street)
            if street:
                self._later(seat, kind)
            else:
                self._first(seat, kind)
            if kind == "fold":
                self._live.remove(seat)
            elif kind == "raise":
                self._raisers.append(seat)
                self._price, self._callers = action.to, 0

    def _begin(self, street: int) -> None:
        if not self._street:
            self._aggressor = self._raisers[-1] if self._raisers else None
        elif self._raisers != [self._aggressor]:
            self._aggressor = None
        self._street, self._raisers, self._checked = street, [], set()
        self._paid, self._price = self._paid + self._price, 0

    def _first(self, seat: int, kind: str) -> None:
        own, setup, raises = self.habits[seat], self._setup, len(self._raisers)
        owes = raises or setup.blinds[seat] + (setup.posts[seat] if setup.posts else 0) < self._big_blind
        if raises == 1:
            self._against_one_raise(seat, kind)
        elif raises:
            self._against_more_raises(seat, kind)
        elif owes:
            self._unraised(seat, kind)

        if kind == "fold":
            self.past_first_round.remove(seat)
        elif kind == "raise" or owes:
            self._callers += 1
            own += ["entered"] * ("entered" not in own)
            own += ["raised"] * (kind == "raise" and "raised" not in own)

    def _unraised(self, seat: int, kind: str) -> None:
        own = self.habits[seat]
        _note(own, _LIMP, kind == "call")
        if not self._callers:
            _note(own, _OPEN, kind == "raise")
            if seat >= len(self.habits) - 2 or self._setup.blinds[seat]:  # the cutoff, the button or a blind
                _note(own, _STEAL, kind == "raise")
                self._stolen = kind == "raise"

    def _against_one_raise(self, seat: int, kind: str) -> None:
        own, in_a_blind = self.habits[seat], self._setup.blinds[seat] > 0
        _note(own, _THREE_BET, kind == "raise")
        if not in_a_blind and "entered" not in own:
            _note(own, _COLD_CALL, kind == "call")
        if self._callers:
            self._note_raise(seat, _SQUEEZE, kind)
        elif self._stolen and in_a_blind:
            _note(own, _FOLD_TO_STEAL, kind == "fold")
            self._note_raise(seat, _RESTEAL, kind)

    def _against_more_raises(self, seat: int, kind: str) -> None:
        raises = len(self._raisers)
        if raises == 2:
            self._note_raise(seat, _FOUR_BET, kind)
        if raises <= 3 and seat == self._raisers[-2]:
            _note(self.habits[seat], _FOLD_TO_THREE_BET if raises == 2 else _FOLD_TO_FOUR_BET, kind == "fold")

    def _later(self, seat: int, kind: str) -> None:
        own, street, aggressor = self.habits[seat], self._street, self._aggressor
        _note(own, _ATTACK, kind == "raise")
        if self._raisers:
            _note(own, _GIVE_UP, kind == "fold")
            if street <= _TURN and self._raisers == [aggressor]:
                _note(own, _FOLD_TO_CBET if street == _FLOP else _FOLD_TO_BARREL, kind == "fold")
            if seat in self._checked:
                self._checked.remove(seat)
                self._note_raise(seat, _CHECK_RAISE, kind)
            return
        if seat == aggressor and street <= _TURN:
            _note(own, _CBET if street == _FLOP else _BARREL, kind == "raise")
        elif street == _FLOP and aggressor is not None and seat < aggressor and self._has_more(aggressor):
            _note(own, _DONK, kind == "raise")
        if kind == "call":
            self._checked.add(seat)

    def _note_raise(self, seat: int, names: tuple[str, str], kind: str) -> None:
        """There is no chance to raise without the chips, or without an opponent who could call."""
        if self._has_more(seat) and any(other != seat and self._has_more(other) for other in self._live):
            _note(self.habits[seat], names, kind == "raise")

    def _has_more(self, seat: int) -> bool:
        """Than it takes to match the betting so far."""
        return self._setup.stacks[seat] - self._setup.antes[seat] > self._paid + self._price
