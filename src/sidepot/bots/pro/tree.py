"""The rest of one street's betting between two players, as the rules engine plays it, flattened into arrays."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.bots.pro.sizes import SIZER, menu, usual_share
from sidepot.bots.pro.spots import SpotKind, spot_of
from sidepot.rules import Action
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.betting import Round

OWN, RIVAL, END = range(3)
TURN, FIRST_CHILD, CHILDREN, REACHED_BY = range(4)  # the columns of `StreetTree.links`
_MORE_WAGERS = 3
_LATER_BETS = (0.0, 0.55, 1.1, 2.0)  # the most that later streets add, in pots, by how many are left


class StreetTree(NamedTuple):
    """A node's children follow it, and stand together."""

    links: NDArray[np.int64]  # by node: whose turn, first child, children, and how it was reached (fold, call, raise)
    # By end: what the player has spent, less any pot won by a fold; the pot to share; and the bets still to come.
    stakes: NDArray[np.float64]
    spots: dict[int, SpotKind]  # the rival's nodes
    decision: int  # the node to be decided
    actions: list[Action]  # there


class _Node(NamedTuple):
    round: Round
    wagers: int
    action: Action


@lru_cache(maxsize=2048)
def street_tree(root: Round, street: int, wagers: int, taken: Action | None, rival_size: float) -> StreetTree:
    """With `taken`, the root is the rival's last decision, so that what else they might have done counts too."""
    own = (root.play(taken) if taken else root).queue[0]
    nodes = [_Node(root, wagers, CALL)]
    links = []
    stakes = []
    spots = {}
    decision = 0
    chosen = []
    for number, (round, made, action) in enumerate(nodes):
        reached = ("fold", "call", "raise").index(action.kind)
        if not round.queue:
            links.append((END, 0, 0, reached))
            stakes.append(_stakes(root, round.closed(), own, street))
            continue
        seat = round.queue[0]
        already_taken = None if number else taken
        if already_taken and already_taken.kind == "raise":
            huge = already_taken.to > 3 * round.pot
            raises = [already_taken, SIZER.bet(round, usual_share(street, made)) if huge else None]
        elif seat == own and number == decision:
            raises = [*menu(round, street, made)]
        elif made < wagers + _MORE_WAGERS + bool(taken):
            raises = [SIZER.bet(round, usual_share(street, made) if seat == own else rival_size)]
        else:
            raises = []
        passive = [FOLD, CALL] if round.to_call(seat) else [CALL]
        actions = [*passive, *filter(None, dict.fromkeys(raises))]
        if already_taken:
            decision = len(nodes) + actions.index(already_taken)
        elif number == decision:
            chosen = actions
        if seat != own:
            spots[number] = spot_of(round, street, made)
        links.append((OWN if seat == own else RIVAL, len(nodes), len(actions), reached))
        stakes.append((0, 0, 0))
        nodes.extend(_Node(round.play(action), made + (action.kind == "raise"), action) for action in actions)
    return StreetTree(np.array(links, np.int64), np.array(stakes, np.float64) / root.pot, spots, decision, chosen)


def _stakes(root: Round, end: Round, own: int, street: int) -> tuple[float, float, float]:
    spent = root.stacks[own] - end.stacks[own]
    if len(end.live) == 1:
        return spent - end.pot * (own in end.live), 0, 0
    return spent, end.pot, later_bets(end, street, end.pot, min([end.stacks[seat] for seat in end.live]))


def later_bets(round: Round, street: int, pot: float, behind: float) -> float:
    """What a hand that is good enough to pay would lose on the streets to come."""
    rules = round.rules
    left = len(rules.game.streets) - 1 - street
    most = left * rules.big_bet if rules.game.structure.limited else _LATER_BETS[left] * pot
    return min(most, 0.7 * behind)
