"""The actions that sound play chooses from before the flop: fold, call, one raise of the usual size, and all-in."""

from sidepot.rules import Action
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.betting import Round
from sidepot.rules.sizing import BetSizer, effective_stack, pot_after_call
from sidepot.solver.core.point import COMMITTED

_SHORT, _DEEP = 20, 60  # big blinds, between which the sizes grow
_DEEPEST_SHOVE, _LARGEST_OVERBET = 300, 40  # all-in is on offer up to so many big blinds, or so many pots
_LARGEST_OVERBET_IN_A_CROWD = 5
_SIZER = BetSizer(round_to=0.1)


def menu(round: Round, shove: bool = False) -> list[Action]:
    """For the seat to act, from the least in to the most."""
    seat, legal = round.queue[0], round.legal()
    actions = [FOLD] * bool(legal.to_call) + [CALL] * _may_call(round, shove)
    if not legal.can_raise:
        return actions if CALL in actions else [*actions, CALL]
    usual, largest = _SIZER.bet_to(round, usual_raise(round)), legal.raise_near(legal.max_raise_to or 0)
    assert usual
    if round.rules.game.structure.limited:
        return [*actions, usual]
    stack, all_in = effective_stack(round), largest.to == round.stacks[seat] + round.bets[seat]
    if not all_in:  # pot limit
        return [*actions, usual]
    if not shove and usual.to <= COMMITTED * stack:
        actions.append(usual)
    if shove or stack <= _largest_shove(round):
        actions.append(largest)
    return actions


def entered(round: Round) -> list[int]:
    """The seats that have acted, and are still in."""
    return [seat for seat in round.live if round.faced[seat] is not None]


def usual_raise(round: Round) -> float:
    """The total, in chips. It is larger with deep stacks, out of position, and for each player who has called."""
    seat, price = round.queue[0], max(round.price, round.rules.min_bet)
    deep = min(max((effective_stack(round) / price - _SHORT) / (_DEEP - _SHORT), 0), 1)
    others = [other for other in entered(round) if other != seat and round.bets[other] == round.price]
    if round.aggressor is None and not others:
        out_of_position = bool(round.bets[seat]) and seat < max(round.live)
        return price * (2.5 + 0.5 * deep if out_of_position else 2 + 0.3 * deep)
    out_of_position = seat < max(others, default=0)
    if round.aggressor is None:
        return price * (2 + deep + len(others) + 0.5 * out_of_position)
    callers = max(len(others) - 1, 0)
    if round.full_bets > 2:
        return price * (2.2 + 0.2 * out_of_position + 0.5 * callers)
    deep = min(max((effective_stack(round) / round.rules.min_bet - _SHORT) / (_DEEP - _SHORT), 0), 1)
    return price * ((3.2 + deep if out_of_position else 2.6 + 0.6 * deep) + callers)


def _largest_shove(round: Round) -> int:
    """Against limpers or a crowd, whose ranges a solve takes as given, a huge shove would look better than it is."""
    others = [seat for seat in entered(round) if seat != round.queue[0]]
    limpers = round.aggressor is None and any(seat > 1 for seat in others)
    if limpers or len(others) > 2:
        return _LARGEST_OVERBET_IN_A_CROWD * pot_after_call(round)
    return max(_DEEPEST_SHOVE * round.rules.min_bet, _LARGEST_OVERBET * pot_after_call(round))


def _may_call(round: Round, shove: bool) -> bool:
    """Nobody but a blind is the first to limp."""
    seat = round.queue[0]
    if not round.to_call(seat):
        return True
    if shove:
        return round.aggressor is not None
    return bool(round.bets[seat] or entered(round))
