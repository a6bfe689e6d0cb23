"""The reply to a bet of any size: a mix of the replies to the two nearest on a fixed ladder of sizes.

A short solve can jump between two sizes that are a chip apart. The mix can't, so there is no size to find that it
overfolds to.
"""

import math
from collections.abc import Callable

import numpy as np

from sidepot.bots.bot import Policy
from sidepot.bots.pro.ranges import HandPoint, HandReader
from sidepot.bots.pro.sizes import menu
from sidepot.rules import Act, Action
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.betting import Round
from sidepot.rules.sizing import effective_stack, share_of, total_for

_ANCHOR, _RUNG = 0.75, 1.5  # the ladder has this share of the pot, and each size is so many times the one below
_CLEAR = 1.25  # times: no rung is nearer to the smallest bet or to the largest
_NEAR = 0.06  # of the way between two rungs: a bet so near to one counts as it


def between_sizes(point: HandPoint, reader: HandReader, decide: Callable[[HandPoint], Policy]) -> Policy:
    """For a seat that faces a bet or a raise."""
    round, since, before = point.state.round, list[Act](), point
    while before.wagers == point.wagers and before.before:
        _, seat, action = before.state.history[-1]
        since.insert(0, Act(seat, action))
        before = before.before
    bet, rungs = since[0], _rungs(before.state.round, since[0].action.to)
    if list(rungs) == [bet.action]:
        return decide(point)

    actions, columns = [FOLD, CALL, *menu(round, point.state.street, point.wagers)], []
    for rung, weight in rungs.items():
        imagined = before
        for act in (Act(bet.seat, rung), *since[1:]):
            imagined = reader.after(round.queue[0], imagined, act)
        replies, odds = decide(imagined)
        places = [_place(imagined.state.round, reply, round, actions) for reply in replies]
        columns.append(weight * odds @ np.eye(len(actions))[places])
    return actions, np.sum(columns, axis=0)


def _rungs(round: Round, to: int) -> dict[Action, float]:
    """The one or two bets that stand for this one, with their weights."""
    legal = round.legal()
    least = legal.min_raise_to or to
    most = max(min(legal.max_raise_to or to, effective_stack(round)), least)
    if legal.sizes or to in (least, most) or to > most:
        return {Action.raise_to(min(to, most) if not legal.sizes else to): 1.0}
    anchor = total_for(round, _ANCHOR)
    below = math.floor(math.log(to / anchor, _RUNG))
    ladder = [int(anchor * _RUNG**step + 0.5) for step in range(below - 1, below + 3)]
    sizes = [least, *[size for size in ladder if _CLEAR * least <= size <= most / _CLEAR], most]
    low, high = max([size for size in sizes if size <= to]), min([size for size in sizes if size > to])
    along = (math.log(to / low) / math.log(high / low) - _NEAR) / (1 - 2 * _NEAR)
    weights = {low: 1 - along, high: along}
    return {Action.raise_to(size): min(weight, 1.0) for size, weight in weights.items() if weight > 0}


def _place(imagined: Round, reply: Action, round: Round, actions: list[Action]) -> int:
    """Of the real action that is most like a reply to the imagined bet."""
    if reply.kind != "raise" or len(actions) == 2:
        return int(reply != FOLD)
    if reply.to >= effective_stack(imagined):
        return len(actions) - 1
    share = share_of(imagined, reply)
    return min(range(2, len(actions)), key=lambda nth: abs(share_of(round, actions[nth]) - share))
