"""Players who follow a chart before the flop, and the strength of their made hand after it."""

from math import comb
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from sidepot.bots.bot import Policy
from sidepot.bots.character import Character
from sidepot.bots.habits import CALL, FOLD, HOLDEM, RAISE, faces_overbet, raises_this_street, tidy, usual_raise
from sidepot.cards.hand_classes.tiers import Tier
from sidepot.cards.holdings import Holdings, index_of
from sidepot.cards.ranges import Range
from sidepot.rules import Public

GOOD_DRAW = 8  # outs
HUGE_RAISE = 15  # big blinds

_CERTAIN = np.eye(3)


class ChartPlayer(Character):
    games = HOLDEM

    raises: ClassVar[Range]
    calls: ClassVar[Range]
    stands_anything: ClassVar[Range] = Range.parse("QQ+, AK")
    bets_with: ClassVar[Tier]
    calls_with: ClassVar[Tier]

    def likes(self, holdings: Holdings) -> NDArray[np.bool_]:
        return (self.raises.weights + self.calls.weights)[index_of(holdings)] > 0

    def bet(self, public: Public, holdings: Holdings) -> Policy:
        # The charts were made for limit. Against no-limit pressure only the raising hands go on, and they call.
        no_limit, raises = not public.state.game.structure.fixed_sizes, raises_this_street(public)
        wary = no_limit and (raises >= 2 or (public.street > 0 and faces_overbet(public)))
        strong, fair = self._after_flop(public, holdings, wary) if public.board else self._by_chart(holdings, wary)
        if no_limit and not public.board and (raises >= 3 or _faces_huge_raise(public, raises)):
            strong = fair = self.stands_anything.weights[index_of(holdings)] > 0
            wary = True
        choice = np.where(strong, CALL if wary else RAISE, np.where(fair, CALL, FOLD))
        return tidy(public, _CERTAIN[choice], [usual_raise(public)])

    def _by_chart(self, holdings: Holdings, wary: bool) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        index = index_of(holdings)
        strong = self.raises.weights[index] > 0
        return strong, strong if wary else self.calls.weights[index] > 0

    def _after_flop(
        self, public: Public, holdings: Holdings, wary: bool
    ) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        from sidepot.cards.hand_classes.made_hands import (
            read_hands,
        )  # brings in Numba, which the first deal need not wait for

        tiers, outs = read_hands(holdings, public.board)
        drawing = outs >= _outs_needed(public.pot_odds, len(public.board))
        return tiers >= int(self.bets_with), drawing if wary else drawing | (tiers >= int(self.calls_with))


def _faces_huge_raise(public: Public, raises: int) -> bool:
    return raises > 0 and public.state.round.price > HUGE_RAISE * public.big_blind


def _outs_needed(pot_odds: float, board_size: int) -> int:
    """The fewest outs of a good draw whose chance of hitting by the river covers the price."""
    unseen, to_come, outs = 50 - board_size, 5 - board_size, GOOD_DRAW
    while to_come and 1 - comb(unseen - outs, to_come) / comb(unseen, to_come) < pot_odds - 1e-12:
        outs += 1
    return outs
