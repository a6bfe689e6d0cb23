"""A heads-up street of a real hand, as a spot for the solver. It is made from one seat's view alone."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

import numpy as np
from msgspec.structs import replace

from sidepot.bots import Bot
from sidepot.bots.pro import Likeness
from sidepot.cards.card import UNKNOWN
from sidepot.cards.holdings import INDEX, Weights
from sidepot.coach.opponent_ranges import read_line
from sidepot.coach.opponents import Opponent, meet
from sidepot.coach.turns import Turn, turns_of
from sidepot.errors import InvalidError
from sidepot.rules import Action, State, View
from sidepot.rules.sizing import pot_after_call
from sidepot.solver.core.sizes import PLAYERS, STREETS
from sidepot.solver.postflop.spot import Spot

_NEGLIGIBLE = 0.01  # the share of a range that its least likely holdings may take with them
_FLOOR = 0.05  # the least weight of the player's real hand, where the likeliest has 1
_BET, _RAISE = 67, 100  # percent of the pot
_ALIKE = 1.5  # a size within this ratio of one that was played adds little
_STUDIED_RAISES = 3  # on a street
_MOST_NODES = 300  # in the betting of a street to study


@dataclass(frozen=True)
class HeadsUp:
    view: View
    earlier: list[Turn]  # everyone's, before this street
    turns: list[Turn]  # on it

    @classmethod
    def on(cls, view: View, street: int) -> "HeadsUp | None":
        """None unless this is hold'em after the flop, and the viewer began the street with just one opponent."""
        if view.state.game.hole_cards != 2 or not street or UNKNOWN in view.hole:
            return None
        everyones = turns_of(view)[0]
        earlier = [turn for turn in everyones if turn[0].street < street]
        turns = [turn for turn in everyones if turn[0].street == street]
        start = turns[0][0] if turns else None
        fits = start and len(start.live) == 2 and view.seat in start.live and UNKNOWN not in start.board
        return cls(view, earlier, turns) if fits else None

    @property
    def start(self) -> State:
        return self.turns[0][0]

    @property
    def side(self) -> int:
        """The viewer's: 0 is out of position."""
        return int(self.start.actor != self.view.seat)

    @property
    def stack(self) -> int:
        return min(self.start.stacks[seat] for seat in self.start.live)

    @property
    def holding(self) -> int:
        return int(INDEX[self.view.hole[0], self.view.hole[1]])

    def in_tree(self, action: Action) -> Action:
        """Chips that the shorter stack can't match count for nothing."""
        return Action.raise_to(self.stack) if action.to > self.stack else action

    def rival(self, opponents: Sequence[Bot | None]) -> Opponent:
        return meet(self.view, opponents)[sum(self.start.live) - self.view.seat]

    def spot(self, opponents: Sequence[Bot | None], others: Sequence[Turn] = ()) -> Spot:
        """`others` are actions that were not played, and are wanted in the tree too.

        The viewer's cards are left in the other's range: the solver blocks them, for each hand the viewer might have.
        """
        seat, start, model = self.view.seat, self.start, Likeness()
        own = self._range(seat, Opponent(self.view.players[seat], model, model, True))
        own[self.holding] = max(own[self.holding], _FLOOR)
        other = self._range(sum(start.live) - seat, self.rival(opponents))
        oop, ip = (other, own) if self.side else (own, other)
        rules, made = start.setup.rules, sum(action.kind == "raise" for _, action in self.turns)
        cap = max(made, 1) if rules.max_raises is None else rules.max_raises
        bets, raises = (self._sizes([*self.turns, *others], raising) for raising in (False, True))
        return Spot.of(start.board, oop, ip, start.pot, self.stack, bets, raises, start.game.key, rules.min_bet, cap)

    def study_spot(self, opponents: Sequence[Bot | None]) -> Spot:
        """For the quick solve, so later streets have raises too. The sizes of a war of raises are left out."""
        spot, usual_cap = self.spot(opponents), self.start.setup.rules.max_raises
        cap = max(spot.max_raises or 0, _STUDIED_RAISES) if usual_cap is None else usual_cap
        spot = replace(spot, raises=self._sizes(self.turns, raising=True, later=str(_RAISE)), max_raises=cap)
        with suppress(InvalidError):  # its tree is too large even to grow
            if len(spot.first_street().rounds) <= _MOST_NODES:
                return spot
        return replace(spot, raises=f"{_RAISE},allin", max_raises=min(cap, _STUDIED_RAISES))

    def _range(self, seat: int, player: Opponent) -> Weights:
        weights = read_line([turn for turn in self.earlier if turn[0].actor == seat], player, self.start.board)
        rising = np.sort(weights)
        least = rising[np.searchsorted(rising.cumsum(), _NEGLIGIBLE * rising.sum())]
        return np.asarray(np.round(weights * (weights >= least) / rising[-1], 3))

    def _sizes(self, turns: list[Turn], raising: bool, later: str = "none") -> str:
        """Those of these turns, and a usual one. Later streets have one bet, and the raises in `later`."""
        usual, parts = _RAISE if raising else _BET, [later if raising else str(_BET)]
        for side, player in enumerate(PLAYERS):
            played = [
                _percent(state, self.in_tree(action).to)
                for state, action in turns
                if action.to and bool(state.round.price) == raising and (state.actor != self.start.actor) == side
            ]
            alike = any(1 / _ALIKE < size / usual < _ALIKE for size in played)
            sizes = ",".join(f"{size:.15g}%" for size in sorted({*played, *([] if alike else [usual])}))
            parts.append(f"{player} {STREETS[self.start.street - 1]}={sizes}")
        return "; ".join(parts)


def _percent(state: State, to: int) -> float:
    """With as few decimals as give these chips back."""
    betting = state.round
    pot, rise = pot_after_call(betting), to - betting.price
    sizes = (round(100 * rise / pot, digits) for digits in count())
    return next(size for size in sizes if abs(size * pot / 100 - rise) < 0.49)
