"""A heads-up street of a real hand, as a spot for the solver with sound play's ranges, from one seat's view alone."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING

import numpy as np
from msgspec.structs import replace

from sidepot.cards.card import UNKNOWN
from sidepot.cards.holdings import INDEX
from sidepot.coach.turns import Turn, turns_of
from sidepot.errors import InvalidError
from sidepot.rules import Action, State, View
from sidepot.rules.sizing import pot_after_call
from sidepot.solver.core.sizes import PLAYERS, STREETS

if TYPE_CHECKING:
    from sidepot.solver.postflop.spot import Spot

_DECIMALS = 3  # of a weight, where the likeliest holding has 1
_BET, _RAISE = 75, 75  # percent of the pot: bets on later streets, and raises
_ALIKE = 1.35  # a size within this ratio of one that was played adds little
_STUDIED_RAISES = 3  # on a street
_MOST_NODES = 300  # in the betting of a street to study


@dataclass(frozen=True)
class HeadsUp:
    view: View
    start: State
    turns: list[Turn]  # on this street

    @classmethod
    def on(cls, view: View, street: int) -> "HeadsUp | None":
        """None unless this is hold'em after the flop, and the viewer began the street with just one opponent."""
        if view.state.game.hole_cards != 2 or not street or UNKNOWN in view.hole:
            return None
        everyones, now = turns_of(view)
        turns = [turn for turn in everyones if turn[0].street == street and turn[1].answers == "bet"]
        if not turns and (now.street != street or now.actor != view.seat or view.kind != "bet"):
            return None
        start = turns[0][0] if turns else now
        fits = len(start.live) == 2 and view.seat in start.live and UNKNOWN not in start.board
        return cls(view, start, turns) if fits else None

    @property
    def side(self) -> int:
        """The viewer's: 0 is out of position."""
        return int(self.start.actor != self.view.seat)

    @property
    def stack(self) -> int:
        return min(self.start.stacks[seat] for seat in self.start.live)

    @property
    def rival(self) -> str:
        return self.view.players[sum(self.start.live) - self.view.seat]

    def line(self, event: int) -> list[str]:
        """The solver's names for this street's actions, among the hand's first so many events."""
        from sidepot.solver.postflop.lines import name_of

        return [name_of(self._in_tree(action), at.round) for at, action in self.turns if len(at.events) < event]

    def spot(self) -> "Spot":
        """With the sizes that were played, beside sound play's. Those of a war of raises are left out.

        The viewer's cards are left in the other's range: the solver blocks them, for each hand the viewer might have.
        """
        from sidepot.solver.postflop.spot import Spot  # these bring in Numba, which a review's page need not wait for
        from sidepot.solver.sound.hand import sound_point

        start, rules, point = self.start, self.start.setup.rules, sound_point(self.start)
        ranges = point.ranges[list(start.live)].round(_DECIMALS)
        own = self.side, INDEX[self.view.hole[0], self.view.hole[1]]
        ranges[own] = max(ranges[own], 10**-_DECIMALS)
        usual = [_percent(start, self._in_tree(action).to) for action in point.actions if action.to]
        bets, raises = self._sizes(False, usual, _BET), self._sizes(True, [_RAISE], _RAISE)
        made = sum(action.kind == "raise" for _, action in self.turns)
        cap = max(made, _STUDIED_RAISES) if rules.max_raises is None else rules.max_raises
        oop, ip = map(np.asarray, ranges)
        spot = Spot.of(start.board, oop, ip, start.pot, self.stack, bets, raises, start.game.key, rules.min_bet, cap)
        with suppress(InvalidError):  # its tree is too large even to grow
            if len(spot.first_street().rounds) <= _MOST_NODES:
                return spot
        return replace(spot, raises=f"{_RAISE},allin", max_raises=min(cap, _STUDIED_RAISES))

    def _in_tree(self, action: Action) -> Action:
        """Chips that the shorter stack can't match count for nothing."""
        return Action.raise_to(self.stack) if action.to > self.stack else action

    def _sizes(self, raising: bool, usual: Sequence[float], later: float) -> str:
        parts = [f"{later:g}"]
        for side, player in enumerate(PLAYERS):
            played = {
                _percent(state, self._in_tree(action).to)
                for state, action in self.turns
                if action.to and bool(state.round.price) == raising and (state.actor != self.start.actor) == side
            }
            others = {size for size in usual if not any(1 / _ALIKE < each / size < _ALIKE for each in played)}
            sizes = ",".join(f"{size:.15g}%" for size in sorted(played | others)) or "none"
            parts.append(f"{player} {STREETS[self.start.street - 1]}={sizes}")
        return "; ".join(parts)


def _percent(state: State, to: int) -> float:
    """With as few decimals as give these chips back."""
    betting = state.round
    pot, rise = pot_after_call(betting), to - betting.price
    sizes = (round(100 * rise / pot, digits) for digits in count())
    return next(size for size in sizes if abs(size * pot / 100 - rise) < 0.49)
