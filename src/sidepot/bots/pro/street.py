"""The rest of one street between two players, on the solver's tree, with what each ending is worth."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from sidepot.bots.pro.sizes import SIZER, later_bets, menu, usual_share
from sidepot.bots.pro.spots import SpotKind, spot_of
from sidepot.rules import Action
from sidepot.rules.betting import Round
from sidepot.solver.core.rake import NO_RAKE
from sidepot.solver.core.street import Nodes, street_nodes
from sidepot.solver.core.tree import Tree, payoff

_MORE_WAGERS = 3


class BucketStreet(NamedTuple):
    nodes: Nodes
    own: int  # the player who is to decide
    decision: int  # the node
    actions: list[Action]  # there
    moves: NDArray[np.intp]  # by node: whether a fold, a call or a raise leads there
    stakes: NDArray[np.float64]  # by ending, in pots: what a fold gains `own`, the pot to share, and the bets to come
    spots: dict[int, SpotKind]  # the rival's nodes


@lru_cache(maxsize=2048)
def street_from(round: Round, street: int, wagers: int, taken: Action | None, rival_size: float) -> BucketStreet:
    """With `taken`, the root is the rival's last decision, so that what else they might have done counts too."""
    root = _live_first(round)
    deciding = root.play(taken) if taken else root
    own = deciding.queue[0]

    def made(round: Round) -> int:
        return wagers + max(round.full_bets - root.full_bets, round.price > root.price)

    def raises(round: Round, _: int) -> list[Action]:
        bets: list[Action | None] = []
        if round is root and taken and taken.kind == "raise":
            bets = [taken, SIZER.bet(round, usual_share(street, wagers)) if taken.to > 3 * round.pot else None]
        elif round == deciding:
            bets = [*menu(round, street, made(round))]
        elif made(round) < wagers + _MORE_WAGERS + bool(taken):
            bets = [SIZER.bet(round, usual_share(street, made(round)) if round.queue[0] == own else rival_size)]
        return [bet for bet in dict.fromkeys(bets) if bet]

    tree = Tree(root, [root.unit], raises)
    decision = tree.rounds.index(deciding)
    stakes, spots = np.zeros((len(tree.rounds), 3)), {}
    for node, round in enumerate(tree.rounds):
        if not round.queue:
            stakes[node] = _stakes(round, own, street, root.pot)
        elif round.queue[0] != own:
            spots[node] = spot_of(round, street, made(round))
    actions = [tree.actions[child] for child in tree.children(decision)]
    moves = np.array([("fold", "call", "raise").index(action.kind) for action in tree.actions])
    return BucketStreet(street_nodes(tree), own, decision, actions, moves, stakes, spots)


def _live_first(round: Round) -> Round:
    """The solver's players are the seats 0 and 1. Those who have folded stay, since a spot depends on the table."""
    order = [*round.live, *(seat for seat in range(len(round.stacks)) if seat not in round.live)]
    by_seat = {name: tuple([getattr(round, name)[seat] for seat in order]) for name in ("stacks", "bets", "faced")}
    seats = {name: tuple(map(order.index, getattr(round, name))) for name in ("live", "active", "queue")}
    return replace(round, aggressor=None, **by_seat, **seats)


def _stakes(end: Round, own: int, street: int, unit: int) -> tuple[float, float, float]:
    *gains, half = payoff(end, end.live, NO_RAKE, unit)
    behind = min(end.stacks[:2]) if end.contested else 0
    return gains[own], 2 * half, later_bets(end, street, 2 * half * unit, behind) / unit
