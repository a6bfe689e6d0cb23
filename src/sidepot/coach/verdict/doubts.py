"""Where a hand's values hold only against the solve's own opponents, and what is believed in their place."""

import math
from typing import NamedTuple

from sidepot.cards.hand_classes.tiers import Tier
from sidepot.coach.explain.ideas import Explainer
from sidepot.coach.explain.postflop import PostflopExplainer
from sidepot.coach.hand_kinds import is_premium
from sidepot.rules.action import CALL
from sidepot.solver.multiway.point import MultiwayPoint

_NEARLY_THE_NUTS = 0.95  # equity
_MOST_REALISED = 1.5  # times its share of the pot, by a hand that is behind
_GOOD_PRICE = 0.26  # that of a bet of about half the pot


class Doubts(NamedTuple):
    barred: str = ""  # a kind of action: none is advised, or valued above the best of the rest
    call_at_least: float = -math.inf  # big blinds
    call_at_most: float = math.inf  # the same, for a check too
    huge_bets: bool = True  # they are errors, unless sound play makes them


def doubts_about(explainer: Explainer) -> Doubts:
    view = explainer.view
    least = _least_for_a_call(explainer)
    # The solve's opponents never expect a stray hand. They fold to its bluffs, now and later, as nobody else would.
    if explainer.point.strays[explainer.row] and not explainer.ahead_of_all:
        return Doubts("raise", least, _worth(explainer, _MOST_REALISED * explainer.equity))
    # They raise limpers far more than players who limp do, which makes a trap of limping along with kings.
    limped = not view.street and not explainer.raises and any(action == CALL for _, _, action in view.history)
    trap = limped and is_premium(view.hole) and any(action.kind == "raise" for action in explainer.point.actions)
    return Doubts("call" if trap else "", least, huge_bets=explainer.equity <= _NEARLY_THE_NUTS)


def _least_for_a_call(explainer: Explainer) -> float:
    """Top pair or better gets its share for one small bet. Only in a solve does a crowd drive it out later."""
    view, point = explainer.view, explainer.point
    if not isinstance(explainer, PostflopExplainer) or not isinstance(point, MultiwayPoint) or point.terms.prizes:
        return -math.inf
    cheap = explainer.raises == 1 and view.pot_odds < _GOOD_PRICE and not explainer.last_bet
    return _worth(explainer, explainer.chance_against_all) if cheap and explainer.tier >= Tier.TOP_PAIR else -math.inf


def _worth(explainer: Explainer, share: float) -> float:
    """Of a call that wins this share of the pot, in big blinds."""
    view = explainer.view
    return (share * (view.pot + view.to_call) - view.to_call) / view.big_blind
