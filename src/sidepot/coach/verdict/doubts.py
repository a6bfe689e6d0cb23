"""Where a hand's values hold only against the solve's own opponents, and what is believed in their place."""

import math
from typing import NamedTuple

from sidepot.cards.hand_classes.tiers import Tier
from sidepot.coach.explain.ideas import Explainer
from sidepot.coach.explain.postflop import PostflopExplainer
from sidepot.coach.hand_kinds import is_premium
from sidepot.rules.action import CALL
from sidepot.solver.multiway.point import MultiwayPoint

_WELL_AHEAD, _NEARLY_THE_NUTS = 0.7, 0.95  # equities
_MOST_REALISED = 1.5  # times its share of the pot, by a hand that is behind
OVERBET = 1.1  # pots
CROWD = 4  # players
_NEAR_NUTS_WIN = 0.45  # at the least, against one bet
_GOOD_PRICE = 0.26  # that of a bet of about half the pot


class Doubts(NamedTuple):
    barred: str = ""  # a kind of action: none is advised, or valued above the best of the rest
    call_at_least: float = -math.inf  # big blinds
    call_at_most: float = math.inf  # the same, for a check too
    huge_bets: bool = True  # they are errors, unless sound play makes them
    largest_bluff: float = math.inf  # pots: a larger bet is an error, on the same terms


def doubts_about(explainer: Explainer) -> Doubts:
    view = explainer.view
    least, largest = _least_for_a_call(explainer), _largest_bluff(explainer)
    # The solve's opponents never expect a stray hand. They fold to its bluffs, now and later, as nobody else would.
    fit_to_raise = explainer.ahead_of_all and not (view.street and view.to_call and explainer.equity < _WELL_AHEAD)
    if explainer.point.strays[explainer.row] and not fit_to_raise:
        return Doubts("raise", least, _worth(explainer, _MOST_REALISED * explainer.equity), largest_bluff=largest)
    # They raise limpers far more than players who limp do, which makes a trap of limping along with kings.
    limped = not view.street and not explainer.raises and any(action == CALL for _, _, action in view.history)
    trap = limped and is_premium(view.hole) and any(action.kind == "raise" for action in explainer.point.actions)
    return Doubts("call" if trap else "", least, huge_bets=explainer.equity <= _NEARLY_THE_NUTS, largest_bluff=largest)


def _least_for_a_call(explainer: Explainer) -> float:
    """People bet worse hands than a solve does, and a crowd of them does not drive top pair out later."""
    view, point = explainer.view, explainer.point
    if not isinstance(explainer, PostflopExplainer) or point.terms.prizes:
        return -math.inf
    if explainer.too_strong_to_fold:
        return _worth(explainer, _NEAR_NUTS_WIN)
    cheap = explainer.raises == 1 and view.pot_odds < _GOOD_PRICE and not explainer.last_bet
    rough = cheap and isinstance(point, MultiwayPoint) and explainer.tier >= Tier.TOP_PAIR
    return _worth(explainer, explainer.chance_against_all) if rough else -math.inf


def _largest_bluff(explainer: Explainer) -> float:
    """In a solve, several players all fold to a bet that they don't expect. At a table, one of them calls."""
    players = len(explainer.view.live)
    if not isinstance(explainer, PostflopExplainer) or players == 2 or explainer.chance_against_all > 1 / players:
        return math.inf
    return 0 if players >= CROWD else OVERBET


def _worth(explainer: Explainer, share: float) -> float:
    """Of a call that wins this share of the pot, in big blinds."""
    view = explainer.view
    return (share * (view.pot + view.to_call) - view.to_call) / view.big_blind
