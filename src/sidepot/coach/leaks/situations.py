"""Which situation a decision in hold'em was made in. Its key is stored with the decision."""

from sidepot.rules import View
from sidepot.rules.positions import seat_positions
from sidepot.rules.sizing import effective_stack

SHORT_STACK = 20  # big blinds
_FLOP, _RIVER = 1, 3


def situation_of(view: View, ahead: bool) -> str:
    """A key of `habits.SITUATIONS`, with a place after a dot where it has one: "big_blind.BTN".

    `ahead` says whether the hand wins more than its share of showdowns. It is empty outside hold'em.
    """
    if view.state.game.hole_cards != 2 or view.kind != "bet":
        return ""
    situation, place = _after_the_flop(view, ahead) if view.street else _before_the_flop(view)
    return f"{situation}.{place}" if place else situation


def _before_the_flop(view: View) -> tuple[str, str]:
    raisers, positions = _raisers(view, 0), seat_positions(view.state.setup)
    callers = [seat for _, seat, action in view.history if action.kind == "call"]
    own = positions[view.seat]
    if effective_stack(view.state.round) <= SHORT_STACK * view.big_blind:
        return "short_raised" if raisers else "short", ""
    if not raisers:
        return ("limpers", "") if callers or not view.to_call else ("open", own)
    if len(raisers) > 2:
        return "four_bet", ""
    if len(raisers) == 2:
        return ("three_bet", own) if raisers[0] == view.seat else ("two_raises", "")
    if view.seat in callers:
        return "limped", ""
    return {"BB": "big_blind", "SB": "small_blind"}.get(own, "facing_open"), positions[raisers[0]]


def _after_the_flop(view: View, ahead: bool) -> tuple[str, str]:
    bettors, street = _raisers(view, view.street), view.state.game.streets[view.street]
    aggressor = next(reversed(_raisers(view, view.street - 1)), None)
    position = "ip" if view.seat == max(view.live) else "oop"
    if len(bettors) > 1:
        return "raised", street
    if bettors and view.street == _FLOP and bettors[0] == aggressor:
        return "facing_cbet", position
    if bettors:
        return ("river_call", "") if view.street == _RIVER else ("facing_bet", street)
    if view.street == _RIVER:
        return "river_value" if ahead else "river_bluff", ""
    if aggressor == view.seat:
        return "cbet" if view.street == _FLOP else "barrel", position
    return "lead" if aggressor in view.state.round.queue else "stab", street


def _raisers(view: View, street: int) -> list[int]:
    return [seat for on, seat, action in view.history if on == street and action.kind == "raise"]
