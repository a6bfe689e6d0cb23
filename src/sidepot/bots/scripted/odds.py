import numpy as np

from sidepot.bots.bot import Policy
from sidepot.bots.character import Character
from sidepot.bots.habits import CALL, HOLDEM, RAISE, tidy, usual_raise
from sidepot.cards.holdings import Holdings, Weights
from sidepot.rules import Public

# The odds of folding, calling and raising, for a rate of return under each mark and then above them all.
_MARKS = (0.8, 1.0, 1.3)
_ODDS = np.array([(0.95, 0.0, 0.05), (0.8, 0.05, 0.15), (0.0, 0.6, 0.4), (0.0, 0.3, 0.7)])


class Odds(Character):
    """Weighs its chance to win against the price, as if everyone held random cards."""

    games = (*HOLDEM, "plo")
    tells = (0.3, 0.1, 0.0, 0.6)

    def bet(self, public: Public, holdings: Holdings) -> Policy:
        chance, wager = _chance(holdings, public, len(public.live) - 1), usual_raise(public)
        price = public.to_call or max(wager.to - public.bets[public.seat], 1)
        odds = _ODDS[np.searchsorted(_MARKS, chance * (price + public.pot) / price, side="right")]
        if any(turn[:2] == (public.street, public.seat) and turn[2].kind == "raise" for turn in public.history):
            once_only = chance <= 0.8
            odds[once_only, CALL] += odds[once_only, RAISE]
            odds[once_only, RAISE] = 0
        if public.to_call and public.stacks[public.seat] - public.to_call < 4 * public.big_blind:
            odds[chance < 0.5] = (1, 0, 0)
        return tidy(public, odds, [wager])

    def face(self, public: Public, holdings: Holdings) -> Policy:
        return self.showing(_chance(holdings, public, 1) > 0.5)


def _chance(holdings: Holdings, public: Public, opponents: int) -> Weights:
    from sidepot.cards.equity.against_random import against_random

    return against_random(public.state.game.ranking, holdings, public.board, opponents)
