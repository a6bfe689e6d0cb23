"""The betting tree, grown by the rules engine and flattened into arrays. It is the same on every board."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sidepot.errors import InvalidError
from sidepot.rules import Action
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.betting import Round
from sidepot.solver.core.rake import NO_RAKE, Rake

LANES = 8
MAX_NODES = 100_000
FOLDED, SHOWDOWN, DEAL = 2, 3, 4  # kinds of node; 0 and 1 are the players' turns
KIND, FIRST, COUNT, SLOT = range(4)  # the columns of `nodes`

# The bets and raises on offer to the seat to act, on a street counted from the tree's first.
Wagers: TypeAlias = Callable[[Round, int], Sequence[Action]]


class Flat(NamedTuple):
    """Nodes are in order of street. A street begins with the nodes that its card leads to, and parents come first."""

    # At a turn: its first child, how many, and how many actions that player has at the street's earlier nodes.
    # At a deal: the node that the card leads to, and a spare row in which to gather the values of all the cards.
    nodes: NDArray[np.int32]
    sources: NDArray[np.int32]  # by player and node: the row that holds the other player's range there
    streets: NDArray[np.int32]  # where each street's nodes begin
    leaves: NDArray[np.int32]  # folds, showdowns and deals. The first two are padded to whole vectors with a spare row
    spans: NDArray[np.int32]  # by street: where each of those three begins in `leaves`, and where the last ends
    stakes: NDArray[np.float32]  # by player and leaf: what a fold or a won showdown gains, in starting pots
    rakes: NDArray[np.float32]  # by leaf: what each player pays on top at a showdown. Empty where there is no rake


class Tree:
    def __init__(
        self, root: Round, units: Sequence[int], wagers: Wagers, limping: bool = True, rake: Rake = NO_RAKE
    ) -> None:
        """`units` has each street's smallest bet. The root's seats are 0 and 1. `limping` allows a call at the root."""
        self._limping, self.rake = limping, rake
        self.rounds, self.actions = [root], [CALL]  # by node: the betting, and the action that led there
        self.slots = np.zeros((len(units), 2), np.int64)  # by street and player: actions in all
        nodes: list[list[int]] = []
        streets = [0]
        for street in range(len(units)):
            self._grow(nodes, street, wagers, last=street == len(units) - 1)
            streets.append(len(nodes))
            for row, round in zip(nodes[streets[-2] :], self.rounds[streets[-2] :], strict=True):
                if row[KIND] == DEAL:
                    row[FIRST], closed = len(self.rounds), round.closed()
                    self.rounds.append(closed.opened(0, units[street + 1]) if closed.contested else closed)
                    self.actions.append(CALL)
        table = np.array(nodes, np.int32)
        deals = table[:, KIND] == DEAL
        table[deals, SLOT] = len(table) + 1 + np.arange(deals.sum())
        self.rows = len(table) + 1 + int(deals.sum())  # for the nodes, the padding, and each deal's gathering
        self.decisions = int((table[:, KIND] < FOLDED).sum())
        self.flat = Flat(table, _sources(nodes), np.array(streets, np.int32), *self._leaves(table, streets))

    def _grow(self, nodes: list[list[int]], street: int, wagers: Wagers, last: bool) -> None:
        while len(nodes) < len(self.rounds):
            round = self.rounds[len(nodes)]
            if not round.queue:
                nodes.append([FOLDED if len(round.live) == 1 else SHOWDOWN if last else DEAL, 0, 0, 0])
                continue
            seat = round.queue[0]
            actions = [FOLD] * bool(round.to_call(seat)) + [CALL] * bool(nodes or self._limping)
            actions += wagers(round, street)
            nodes.append([seat, len(self.rounds), len(actions), int(self.slots[street, seat])])
            self.slots[street, seat] += len(actions)
            self.rounds += map(round.play, actions)
            self.actions += actions
            if len(self.rounds) > MAX_NODES:
                raise InvalidError(f"the betting tree has over {MAX_NODES:,} nodes: use fewer or larger sizes")

    def _leaves(
        self, nodes: NDArray[np.int32], streets: list[int]
    ) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.float32], NDArray[np.float32]]:
        leaves: list[int] = []
        spans = []
        for start, end in pairwise(streets):
            spans.append([len(leaves)])
            for kind in (FOLDED, SHOWDOWN, DEAL):
                own = (start + np.flatnonzero(nodes[start:end, KIND] == kind)).tolist()
                leaves += own + [len(nodes)] * (-len(own) % LANES if kind != DEAL else 0)
                spans[-1].append(len(leaves))
        rounds = [self.rounds[leaf if leaf < len(nodes) else 0] for leaf in leaves]
        payoffs = [payoff(round, round.live, self.rake, self.rounds[0].pot) for round in rounds]
        first, second, won = np.array(payoffs, np.float32).T
        stakes = np.where(won, won, [first, second]) * (np.array(leaves) < len(nodes))
        return np.array(leaves, np.int32), np.array(spans, np.int32), stakes, -first[: None if self.rake.percent else 0]

    def children(self, node: int) -> range:
        _, first, count, _ = self.flat.nodes[node].tolist()
        return range(first, first + count)


def payoff(round: Round, live: Sequence[int], rake: Rake, unit: int) -> tuple[float, float, float]:
    """What each player gains if the hand ends here whatever their cards, and what the better hand wins besides.

    Each counts as having put in half of the pot, which makes the game zero-sum but for the rake.
    """
    pot = round.pot - abs(round.bets[0] - round.bets[1])
    half, taken = pot / 2 / unit, rake.on(pot) / unit
    if len(live) == 2:
        return -taken / 2, -taken / 2, half - taken / 2
    return (half - taken, -half, 0.0) if 0 in live else (-half, half - taken, 0.0)


def _sources(nodes: list[list[int]]) -> NDArray[np.int32]:
    """A player's own action leaves the other's range as it was, so it needs no copy."""
    sources = [list(range(len(nodes) + 1)) for _ in range(2)]
    for node, (kind, first, count, _) in enumerate(nodes):
        if kind < FOLDED:
            sources[kind][first : first + count] = [sources[kind][node]] * count
    return np.array(sources, np.int32)
