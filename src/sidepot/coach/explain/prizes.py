"""Which sentence explains a decision that a tournament's prizes have changed."""

from sidepot.coach.explain.ideas import Explainer
from sidepot.history.played import state_with_prizes
from sidepot.rules.action import FOLD
from sidepot.rules.sizing import effective_stack
from sidepot.solver.prizes import call_price, risk_premium
from sidepot.solver.sound.hand import counts_prizes, sound_point

_PREMIUM = 0.02  # the least rise in the price that is worth a word
_SHOWING = 0.01  # the least gap between two chances that is sure to show in their figures
_CLEARLY = 0.1  # big blinds
_RISKY = 0.3  # of the chips put in: what the prizes add to the cost of losing them


def prize_sentence(explainer: Explainer) -> str:
    """Empty where the reason would be the same in chips."""
    if not counts_prizes(explainer.point):
        return ""
    return _by_the_price(explainer) or _by_the_chart(explainer) or _by_the_risk(explainer)


def _by_the_price(explainer: Explainer) -> str:
    """For a call of one player's last bet, where the chance and the price are all there is to it."""
    view, advised = explainer.view, explainer.advised
    if not view.to_call or not explainer.last_bet or _rivals_in(explainer) > 1:
        return ""
    price, equity = call_price(view), explainer.equity
    if price < view.pot_odds + _PREMIUM:
        return ""
    if abs(equity - price) < _SHOWING:
        return "prize_edge"
    if advised == FOLD and view.pot_odds + _SHOWING < equity < price:
        return "prize_fold"
    agrees = (advised == FOLD) == (equity < price)
    return "prize_price" if agrees else "prize_players_behind" if advised == FOLD and explainer.behind else ""


def _by_the_chart(explainer: Explainer) -> str:
    """Before the flop, where the same hand clearly plays another way for chips."""
    view, row = explainer.view, explainer.row
    if view.street:
        return ""
    for_chips = sound_point(state_with_prizes(view.state, ()), cheap=True)
    if for_chips.actions[0] != FOLD:
        return ""
    gain = for_chips.values[row, 1:].max()
    if explainer.advised == FOLD and gain > _CLEARLY:
        others_all_in = _rivals_in(explainer) > 1 and not view.stacks[explainer.rival]
        return "prize_stand_aside" if others_all_in else "prize_caution"
    return "prize_pressure" if explainer.advised.kind == "raise" and gain < -_CLEARLY else ""


def _by_the_risk(explainer: Explainer) -> str:
    """For an all-in that was an error, where there was a cheaper way on."""
    view, wrong = explainer.view, explainer.wrong
    round = view.state.round
    if not wrong or wrong.to < effective_stack(round) or explainer.advised == FOLD:
        return ""
    cost = effective_stack(round) - view.bets[view.seat]
    return "prize_risk" if risk_premium(view.state.setup, round, cost) > _RISKY * cost else ""


def _rivals_in(explainer: Explainer) -> int:
    """Those who need put in no more."""
    round = explainer.view.state.round
    return sum(seat not in round.queue for seat in explainer.opponents)
