"""Streets after the flop to solve, made without playing the hand up to them."""

import numpy as np

from sidepot.cards.card import parse_cards
from sidepot.cards.holdings import INDEX
from sidepot.cards.ranges import Range
from sidepot.rules import Action, Rules, Setup, find_game
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.betting import Round
from sidepot.solver.core.terms import Terms
from sidepot.solver.multiway.point import MultiwayPoint

OPENER = "55+, A2s+, K9s+, Q9s+, J9s+, T9s, 98s, 87s, ATo+, KJo+"
CALLER = "22-JJ, A2s-AQs, K9s+, Q9s+, J9s+, T8s+, 97s+, 87s, 76s, 65s, AJo-AQo, KQo"
BLIND = "22-TT, A2s-AJs, K2s+, Q4s+, J6s+, T6s+, 96s+, 85s+, 74s+, 63s+, 53s+, 43s, A7o-AJo, K9o+, Q9o+, J9o+, T9o, 98o"


def spot(board, ranges, stacks=9750, paid=250, game="nlhe", big_blind=100, **terms):
    """Each player has `paid` into the pot, and `stacks` behind. Ranges are text or weights."""
    seats, cards, rules = tuple(range(len(ranges))), parse_cards(board), Rules.usual(find_game(game), big_blind)
    stacks, nothing = tuple(np.broadcast_to(stacks, len(seats)).tolist()), (0,) * len(seats)
    blinds = (big_blind, big_blind, *nothing[2:])
    setup = Setup(rules, tuple(stack + paid for stack in stacks), blinds, nothing, ("",) * len(seats))
    active = tuple(seat for seat in seats if stacks[seat])
    unit = big_blind * (2 if game == "lhe" and len(cards) > 3 else 1)
    round = Round(rules, paid * len(seats), stacks, nothing, seats, active, (None,) * len(seats)).opened(0, unit)
    weights = np.array([Range.parse(each).weights if isinstance(each, str) else each for each in ranges], float)
    return MultiwayPoint.start(Terms(setup, **terms), round, cards, weights)


def after(point, *steps):
    """A step is `"x"` to check or call, `"f"` to fold, or the total of a bet."""
    for step in steps:
        point = point.after({"x": CALL, "f": FOLD}.get(step) or Action.raise_to(step))
    return point


def row(holding):
    return INDEX[parse_cards(holding)]


def share(point, kind, holding=None):
    """How often the holding, or else the range, takes that kind of action."""
    odds = point.strategy[row(holding)] if holding else point.frequencies
    return sum(each for each, action in zip(odds, point.actions, strict=True) if action.kind == kind)
