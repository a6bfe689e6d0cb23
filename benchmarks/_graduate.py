"""A player who knows only the course's rules of thumb. Its lists of hands are read from the lessons' own files."""

from sidepot import Action, Bot, Range, View
from sidepot.bots.habits import raises_this_street, usual_raise
from sidepot.cards.hand_classes.made_hands import read_hands
from sidepot.cards.hand_classes.tiers import Tier
from sidepot.coach.course.syllabus import lessons
from sidepot.rules.positions import seat_positions

LISTS = {name: Range.parse(hands) for lesson in lessons() for name, hands in lesson.ranges.items()}
EARLY_SEATS, LATE_SEATS = ("UTG", "HJ"), ("CO", "BTN", "SB")
GOOD_DRAW, SHORT = 8, 10  # outs, and big blinds
HALF_THE_POT = 0.255  # its price
FOLD, CALL = Action.fold(), Action.call()


class Graduate(Bot):
    """Follows the course's rules of thumb, and nothing else."""

    pure = True

    def decide(self, view: View) -> Action:
        if view.board:
            action = _facing_a_bet(view) if view.to_call else _unopposed(view)
        elif view.starting_stacks[view.seat] <= SHORT * view.big_blind:
            action = _short(view)
        else:
            action = _facing_a_raise(view) if raises_this_street(view) else _opening(view)
        return CALL if action == FOLD and not view.to_call else action  # "Never fold when you can check"


def _opening(view: View) -> Action:
    return usual_raise(view) if _holds(view, _own_list(view)) else FOLD


def _facing_a_raise(view: View) -> Action:
    if raises_this_street(view) > 1:
        raising, calling = "raise_again", "call_reraise"
    elif _position(view, view.seat) == "BB" and _position(view, _last_raiser(view, 0)) in LATE_SEATS:
        raising, calling = "blind_reraise", "late"
    else:
        raising, calling = "reraise", "call"
    return usual_raise(view) if _holds(view, raising) else CALL if _holds(view, calling) else FOLD


def _short(view: View) -> Action:
    if raises_this_street(view):
        early = _position(view, _last_raiser(view, 0)) in EARLY_SEATS
        return CALL if _holds(view, "call_early" if early else "call_late") else FOLD
    if _holds(view, "raise_again"):
        return view.raise_near(0)
    return view.raise_near(view.max_raise_to or 0) if _holds(view, _own_list(view)) else FOLD


def _unopposed(view: View) -> Action:
    """Nobody has bet this round."""
    (tier,), (outs,) = read_hands([view.hole], view.board)
    rivals = _rivals(view)
    if tier >= Tier.TOP_PAIR:
        bettor = _last_raiser(view, view.street - 1)
        if rivals == ["gambler"] and bettor is not None and bettor > view.seat:
            return CALL
        return view.raise_by_pot(3 / 4 if rivals == ["sticky"] else 2 / 3)
    if rivals == ["sticky"]:
        return view.raise_by_pot(1 / 2) if tier == Tier.MIDDLE_PAIR else CALL
    if tier > Tier.NOTHING or len(rivals) > 1:
        return CALL
    was_checked_to = view.seat == max(view.live)
    if outs >= GOOD_DRAW or (rivals == ["timid"] and was_checked_to):
        return view.raise_by_pot(1 / 2)
    return view.raise_by_pot(1 / 3) if view.street == 1 and _last_raiser(view, 0) == view.seat else CALL


def _facing_a_bet(view: View) -> Action:
    (tier,), (outs,) = read_hands([view.hole], view.board)
    bettor, raised = _name(view, _last_raiser(view, view.street)), raises_this_street(view)
    cheap = view.pot_odds <= HALF_THE_POT
    if tier == Tier.TRIPS_OR_BETTER:
        return CALL if bettor == "gambler" and view.street < 3 else usual_raise(view)
    if tier == Tier.TWO_PAIR or (outs >= GOOD_DRAW and cheap):
        return CALL
    if tier == Tier.NOTHING or (raised and (view.street > 1 or bettor in ("timid", "sticky"))):
        return FOLD
    if tier == Tier.TOP_PAIR or (bettor == "gambler" and view.street == 1):
        return CALL
    return CALL if cheap and not raised else FOLD


def _holds(view: View, hands: str) -> bool:
    return view.hole in LISTS[hands]


def _own_list(view: View) -> str:
    return "late" if _position(view, view.seat) in LATE_SEATS else "early"


def _position(view: View, seat: int | None) -> str:
    return "" if seat is None else seat_positions(view.state.setup)[seat]


def _last_raiser(view: View, street: int) -> int | None:
    raisers = [seat for on, seat, action in view.history if on == street and action.kind == "raise"]
    return raisers[-1] if raisers else None


def _name(view: View, seat: int | None) -> str:
    """As anyone at the table can read it."""
    return "" if seat is None else view.players[seat].lower()


def _rivals(view: View) -> list[str]:
    return [_name(view, seat) for seat in view.live if seat != view.seat]
