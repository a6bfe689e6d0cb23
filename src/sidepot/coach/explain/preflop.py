"""Why sound play does what it does before the flop, in one sentence that names the idea."""

from functools import cached_property

import numpy as np

from sidepot.cards.card import RANKS
from sidepot.cards.grid import CELL_NAMES
from sidepot.cards.holdings import Weights
from sidepot.coach.explain.ideas import Lesson, Reason, players
from sidepot.coach.phrases import percent, you
from sidepot.rules.action import CALL
from sidepot.rules.positions import seat_positions
from sidepot.rules.sizing import effective_stack
from sidepot.solver.preflop.matchups import HIGH, LOW, equities, meetings
from sidepot.solver.preflop.menu import entered

_RANK_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")
_SEATS = {"BTN": "the button", "SB": "the small blind", "BB": "the big blind", "CO": "the cutoff", "HJ": "the hijack"}
_KING = 11
_DOMINATED = 0.25  # of the raiser's range, to be "often"
_AHEAD = 0.52  # equity against that range
_SHORT = 25  # big blinds


def preflop_reason(lesson: Lesson) -> Reason:
    facts = _Preflop(lesson)
    reason = {"fold": facts.folding, "call": facts.calling, "raise": facts.raising}[lesson.advised.kind]()
    return Reason(reason.words[0].upper() + reason.words[1:], reason.idea, facts.equity > 0.5)


class _Preflop:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.view, self.row = lesson, lesson.view, lesson.row
        round = self.view.state.round
        self.raises = sum(action.kind == "raise" for _, _, action in self.view.history)
        self.limpers = 0 if self.raises else len(entered(round))
        self.stack = effective_stack(round) / self.view.big_blind
        self.all_in = bool(self.raises) and not round.play(CALL).contested
        self.all_in |= self.view.to_call >= self.view.stacks[self.view.seat]
        self.all_in |= bool(self.raises) and not self.view.stacks[lesson.rival]
        self.pair = HIGH[self.row] == LOW[self.row]
        self.suited = CELL_NAMES[self.row].endswith("s")

    @property
    def hand(self) -> str:
        if self.pair:
            rank = _RANK_NAMES[HIGH[self.row]]
            return f"a pair of {rank}{'es' if rank == 'six' else 's'}"
        return f"{RANKS[HIGH[self.row]]}{RANKS[LOW[self.row]]} {'suited' if self.suited else 'offsuit'}"

    @property
    def seat(self) -> str:
        return _SEATS.get(seat_positions(self.view.state.setup)[self.view.seat], "an early seat")

    @property
    def faced(self) -> str:
        return "raise" if self.raises == 1 else f"{self.raises + 1}-bet"

    @property
    def their_hands(self) -> str:
        return f"the hands that {'go all in' if not self.view.stacks[self.lesson.rival] else self.faced} here"

    @cached_property
    def met(self) -> Weights:
        """The chance of each hand of the rival's."""
        weights = meetings()[self.row] * self.lesson.point.ranges[self.lesson.rival]
        return np.asarray(weights / weights.sum())

    @property
    def equity(self) -> float:
        return float(equities()[self.row] @ self.met)

    def share(self, *kinds: str) -> str:
        point = self.lesson.point
        shares = zip(point.actions, point.frequencies, strict=True)
        return percent(sum(share for action, share in shares if action.kind in kinds), exact=False)

    def folding(self) -> Reason:
        hand, lesson = self.hand, self.lesson
        if not self.raises:
            played = f"sound play enters with only {self.share('call', 'raise')} of hands"
            if self.limpers:
                return Reason(f"{hand} is too weak to play, even after a limp: {played} here.", "starting_hands")
            if lesson.behind > 2:
                waiting = f"with {players(lesson.behind)} still to act"
                return Reason(f"{hand} is too weak to play from {self.seat}: {waiting}, {played}.", "position")
            return Reason(f"{hand} is too weak to play, even from {self.seat}, where {played}.", "starting_hands")
        verb = "re-raise" if lesson.erred("raise") else "call"
        if self.equity < self.view.pot_odds and self.all_in:
            return Reason(self._price(), "price")
        if "fold" in lesson.mixed and len(lesson.mixed) > 1 and not lesson.wrong:
            return Reason(
                f"{hand} is right on the edge against this {self.faced}, so folding is fine.", "starting_hands"
            )
        if better := self._dominator():
            return Reason(
                f"{hand} is too weak to {verb} a {self.faced}: it is often up against {better}.", "domination"
            )
        wins = f"{hand} wins only about {percent(self.equity)} against {self.their_hands}"
        if self.equity < self.view.pot_odds:
            return Reason(self._price(), "price")
        if len(entered(self.view.state.round)) > 1 + (self.view.state.round.faced[self.view.seat] is not None):
            return Reason(f"{wins}, and less with others in the pot too.", "multiway")
        if lesson.behind:
            return Reason(f"{wins}, and {players(lesson.behind)} behind you may have better.", "position")
        return Reason(f"{wins}, and would often have to fold to the bets that follow.", "starting_hands")

    def calling(self) -> Reason:
        hand, view, lesson = self.hand, self.view, self.lesson
        if self.equity > 0.62 and view.legal.can_raise and not self.all_in and not lesson.erred("fold"):
            verb = "calling" if view.to_call else "checking"
            return Reason(f"{hand} is strong, and {verb} keeps worse hands in and hides it.", "slow_play")
        if not view.to_call:
            return Reason(
                f"{hand} gains too little from a raise out of the blinds, so take the free flop.", "starting_hands"
            )
        if lesson.erred("raise"):
            return Reason(
                f"{hand} plays best as a call: a raise drives out worse hands, and keeps in better ones.", "value"
            )
        if not self.raises:
            cheap = f"{view.to_call:,} more to play for a pot of {view.pot:,}"
            return Reason(f"{hand} is worth seeing a flop at this price: it costs {cheap}.", "price")
        if self.pair and not self.all_in and self.equity < 0.5 and self.stack * view.big_blind > 12 * view.to_call:
            return Reason(
                f"{hand} flops three of a kind one time in eight, and the stacks are deep enough to pay for it.",
                "implied_odds",
            )
        if self.equity >= view.pot_odds:
            return Reason(self._price(), "price")
        if self.all_in:
            return Reason(f"{hand} is right on the edge of a call at this price.", "price")
        return Reason(f"{hand} is behind for now, but wins a big pot often enough when it hits.", "implied_odds")

    def raising(self) -> Reason:
        hand, view, lesson = self.hand, self.view, self.lesson
        if lesson.wrong and lesson.erred("raise"):
            better = you(lesson.advised, view).capitalize()
            if lesson.wrong.to > lesson.advised.to:
                return Reason(
                    f"That is too large: it drives out the hands that you beat, and risks more against the rest. {better}.",
                    "size",
                )
            return Reason(
                f"That is too small: it lets them go on too cheaply with stacks like these. {better}.", "size"
            )
        shove = lesson.advised.to >= effective_stack(view.state.round)
        if not self.raises and shove and self.stack <= _SHORT:
            short = f"With only {self.stack:.0f} big blind{'s' * (round(self.stack) != 1)} at stake"
            return Reason(
                f"{short}, {hand} is worth going all in: that often wins the pot at once, and can still win if called.",
                "short_stack",
            )
        if self.limpers:
            return Reason(
                f"{hand} is worth a raise over the limp: it can win the pot now, or play it against fewer opponents.",
                "limping",
            )
        if not self.raises and lesson.erred("call"):
            return Reason(
                f"Raise with {hand}, and don't limp: a raise can win the blinds at once, and gives nobody a cheap flop.",
                "limping",
            )
        if not self.raises:
            return Reason(
                f"{hand} is good enough to open from {self.seat}, where sound play raises {self.share('raise')} of hands.",
                "position",
            )
        if self.equity >= _AHEAD:
            return Reason(
                f"Re-raise for value: {hand} wins about {percent(self.equity)} against {self.their_hands}.", "value"
            )
        if not self.pair and HIGH[self.row] >= _KING:
            card = _RANK_NAMES[HIGH[self.row]]
            return Reason(
                f"{hand} makes a good re-raise: your {card} makes their best hands less likely, and it can still win if called.",
                "blocker",
            )
        return Reason(
            f"{hand} makes a good re-raise: it can win the pot at once, and still has chances if called.", "semi_bluff"
        )

    def _price(self) -> str:
        needed = f"You need to win {percent(self.view.pot_odds)} of the time to call"
        return f"{needed}, and {self.hand} wins about {percent(self.equity)} against {self.their_hands}."

    def _dominator(self) -> str:
        """What beats the hand with one of its own cards, if the raiser often has that."""
        high, low = HIGH[self.row], LOW[self.row]
        if self.pair:
            return "a higher pair" if self.met @ ((HIGH == LOW) & (high < HIGH)) >= 1.5 * _DOMINATED else ""
        same_high = ((high == HIGH) & (low < LOW)) | ((high == LOW) & (low < HIGH))
        same_low = (low == LOW) & (high < HIGH)
        shares = {high: self.met @ same_high, low: self.met @ same_low}
        rank = max(shares, key=shares.__getitem__)
        overpairs = self.met @ ((HIGH == LOW) & (high < HIGH))
        if shares[rank] < _DOMINATED / 2 or sum(shares.values()) + overpairs < _DOMINATED:
            return ""
        return f"a better {_RANK_NAMES[rank]}"
