"""Which idea explains sound play before the flop."""

import numpy as np
from propcache import cached_property

from sidepot.cards.card import RANKS
from sidepot.cards.grid import CELL_NAMES
from sidepot.cards.holdings import Weights
from sidepot.coach.explain.ideas import RANK_NAMES, Explainer, pair_of, players
from sidepot.coach.phrases import about, percent
from sidepot.rules.action import CALL
from sidepot.rules.positions import seat_positions
from sidepot.rules.sizing import effective_stack
from sidepot.solver.preflop.matchups import HIGH, LOW, equities, meetings
from sidepot.solver.preflop.menu import entered

_SEATS = {"BTN": "the button", "SB": "the small blind", "BB": "the big blind", "CO": "the cutoff", "HJ": "the hijack"}
_KING = 11
_OFTEN = 0.25  # of the raiser's range
_EVEN, _AHEAD, _FAR_AHEAD = 0.46, 0.52, 0.65  # equities against that range
_SHORT = 25  # big blinds
_DEEP = 10  # times the pot
_SET_ODDS, _IMPLIED_ODDS = 12, 6  # times the call, in the stacks


class PreflopExplainer(Explainer):
    def sentence(self) -> str:
        return {"fold": self._folding, "call": self._calling, "raise": self._raising}[self.advised.kind]()

    def _folding(self) -> str:
        if not self.raises:
            return "weak_after_limp" if self._others else "weak_early" if self.behind > 2 else "weak_even_late"
        priced_out = self.equity < self.view.pot_odds and not self.on_the_edge
        if priced_out and self.last_bet:
            return "preflop_price"
        if len(self.mixed) > 1 and not self.wrong and not self.overplayed:
            return "edge_of_fold"
        if self.say_dominator():
            return "dominated"
        if self.overplayed:
            return "weak_reraise"
        if priced_out:
            return "preflop_price"
        if self.equity > _EVEN and (self._others > 1 or self.behind):
            return "even_but_crowded"
        if self._others > 1:
            return "crowded"
        return "players_behind" if self.behind else "preflop_edge" if self.last_bet else "weak_later"

    def _calling(self) -> str:
        view = self.view
        if self._shoved_deep:
            return "deep_shove"
        if self.equity > _FAR_AHEAD and view.legal.can_raise and not self.last_bet and not self.erred("fold"):
            return "preflop_trap"
        if not view.to_call:
            return "free_flop"
        if self.overplayed:
            return "flat" if self.ahead else "weak_raise"
        if not self.raises:
            return "cheap_flop"
        deep = effective_stack(view.state.round) > _SET_ODDS * view.to_call
        if self._pair and deep and not self.last_bet and self.equity < 0.5:
            return "set_mining"
        if self._others > 1 and not self.last_bet and not self.ahead:
            return "cheap_flop"
        if self.equity >= view.pot_odds:
            return "preflop_price"
        room = effective_stack(view.state.round) > _IMPLIED_ODDS * view.to_call
        return "speculative" if room and not self.last_bet else "preflop_edge"

    def _raising(self) -> str:
        stack = effective_stack(self.view.state.round)
        if not self.raises:
            if self.advised.to >= stack and stack <= _SHORT * self.view.big_blind:
                return "shove"
            if self._others:
                return "attack_limp" if self.equity < _AHEAD else "isolate" if len(self.opponents) > 1 else "limp_value"
            return "no_limp" if self.played == CALL else "open"
        if self.equity >= _AHEAD:
            return "reraise"
        return "blocker_reraise" if not self._pair and HIGH[self.row] >= _KING else "light_reraise"

    @property
    def equity(self) -> float:
        return float(equities()[self.row] @ self._met)

    @cached_property
    def _met(self) -> Weights:
        """The chance of each hand of the rival's."""
        weights = meetings()[self.row] * self.point.ranges[self.rival]
        return np.asarray(weights / weights.sum())

    @property
    def _shoved_deep(self) -> bool:
        stack = effective_stack(self.view.state.round)
        return self.wrong is not None and self.wrong.to >= stack > _DEEP * self.view.pot

    @property
    def _pair(self) -> bool:
        return bool(HIGH[self.row] == LOW[self.row])

    @property
    def _others(self) -> int:
        """How many have come in."""
        return sum(seat != self.view.seat for seat in entered(self.view.state.round))

    def _share(self, *kinds: str) -> str:
        shares = zip(self.point.actions, self.point.frequencies, strict=True)
        return percent(sum(share for action, share in shares if action.kind in kinds), exact=False)

    def say_hand(self) -> str:
        if self._pair:
            return pair_of(HIGH[self.row])
        suits = "suited" if CELL_NAMES[self.row].endswith("s") else "offsuit"
        return f"{RANKS[HIGH[self.row]]}{RANKS[LOW[self.row]]} {suits}"

    def say_high_card(self) -> str:
        return RANK_NAMES[HIGH[self.row]]

    def say_seat(self) -> str:
        return _SEATS.get(seat_positions(self.view.state.setup)[self.view.seat], "an early seat")

    def say_faced(self) -> str:
        return "raise" if self.raises == 1 else f"{self.raises + 1}-bet"

    def say_their_hands(self) -> str:
        return f"a sound player who {f'{self.say_faced()}s' if self.view.stacks[self.rival] else 'goes all in'} here"

    def say_equity(self) -> str:
        return about(self.equity)

    def say_playing(self) -> str:
        return self._share("call", "raise")

    def say_raising(self) -> str:
        return self._share("raise")

    def say_behind(self) -> str:
        return players(self.behind)

    def say_calling(self) -> str:
        return "calling" if self.view.to_call else "checking"

    def say_to_call(self) -> str:
        return f"{self.view.to_call:,}"

    def say_pot(self) -> str:
        return f"{self.view.pot:,}"

    def say_stack(self) -> str:
        stack = max(round(effective_stack(self.view.state.round) / self.view.big_blind), 1)
        return f"{stack} big blind{'s' * (stack != 1)}"

    def say_dominator(self) -> str:
        """What has the hand beaten on its own cards, if the raiser often holds such a hand. Otherwise it is empty."""
        high, low = HIGH[self.row], LOW[self.row]
        higher_pairs = self._met @ ((HIGH == LOW) & (high < HIGH))
        if self._pair:
            return "a higher pair" if higher_pairs >= 1.5 * _OFTEN else ""
        same_high = ((high == HIGH) & (low < LOW)) | (high == LOW)
        same_low = (low == LOW) & (high < HIGH)
        shares = {high: self._met @ same_high, low: self._met @ same_low}
        rank = max(shares, key=shares.__getitem__)
        often = shares[rank] >= _OFTEN / 2 and sum(shares.values()) >= 0.8 * _OFTEN
        return f"a better {RANK_NAMES[rank]}" if often else ""
