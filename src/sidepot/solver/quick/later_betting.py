"""The betting of the reduced game: one size of bet and one of raise on each later street.

Whatever came before, a later street has the same shape, so that eight lines can share a vector. Where the stacks run
out, the bets that are left cost nothing.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.rules import GAMES, Action, Rules
from sidepot.rules.action import CALL
from sidepot.rules.betting import Round
from sidepot.rules.sizing import ALL_IN
from sidepot.solver.core.leaves import Floats
from sidepot.solver.core.rake import Rake
from sidepot.solver.core.sizes import AS_ASKED, COMMITTING, Size, SizesAt
from sidepot.solver.core.street import Nodes, street_nodes
from sidepot.solver.core.tree import FOLDED, KIND, LANES, SHOWDOWN, Tree, payoff

STAKE = 2  # after the two players' columns


class LaterStreet(NamedTuple):
    nodes: Nodes
    # By group of lines, node, column and lane, in the first street's pots: what each player gains whatever their
    # cards, and what the better hand wins besides.
    payoffs: Floats
    contested: NDArray[np.bool_]  # by group: does any of its lines have chips left to bet?


def later_street(
    street: int, lines: Sequence[Round], sizes: SizesAt, rake: Rake, unit: int
) -> tuple[LaterStreet, list[Round]]:
    """`lines` are where the street before ends, in whole groups. Also gives where this one ends, by group and node."""
    shape = _shape(street, sizes, capped=lines[0].rules.max_raises == 0)
    played = {(line.pot, line.stacks): line for line in lines}
    rounds = {key: _play(shape, street, line, sizes) for key, line in played.items()}
    payoffs = {key: _payoffs(shape, each, rake, unit) for key, each in rounds.items()}
    keys = [(line.pot, line.stacks) for line in lines]
    groups = [keys[start : start + LANES] for start in range(0, len(keys), LANES)]

    table = np.array([[payoffs[key] for key in group] for group in groups], np.float32).transpose(0, 2, 3, 1)
    contested = np.array([any(played[key].contested for key in group) for group in groups])
    endings = np.flatnonzero(shape.flat.nodes[:, KIND] == SHOWDOWN).tolist()
    ends = [rounds[key][node] for group in groups for node in endings for key in group]
    return LaterStreet(street_nodes(shape), table.copy(), contested), ends


def _shape(street: int, sizes: SizesAt, capped: bool) -> Tree:
    """A street of limit poker with at most one raise, less the bets that the real game does not offer."""
    root = Round(Rules(GAMES["lhe"], 1, 1, 0 if capped else 1), 2, (9, 9), (0, 0), (0, 1), (0, 1), ()).opened(0, 1)

    def wagers(round: Round, _: int) -> list[Action]:
        return AS_ASKED.menu(round, [1] if sizes(street, round.queue[0], not round.price) else [])

    return Tree(root, [1], wagers)


def _play(shape: Tree, street: int, line: Round, sizes: SizesAt) -> list[Round]:
    """The real betting at each node of the shape. A fold is left unplayed."""
    closed = line.closed()
    rounds = [closed.opened(0, closed.rules.big_bet) if closed.contested else closed]
    for node in range(len(shape.rounds)):
        round = rounds[node]
        for child in shape.children(node):
            if not round.queue or shape.actions[child].kind == "fold":
                rounds.append(round)
            elif shape.actions[child].kind == "call":
                rounds.append(round.play(CALL))
            else:
                rounds.append(round.play(_typical(round, sizes(street, round.queue[0], not round.price))))
    return rounds


def _typical(round: Round, sizes: Sequence[Size]) -> Action:
    shares = [size.share(round) for size in sizes]
    share = float(np.median([share for share in shares if share < ALL_IN] or shares))
    sizer = COMMITTING if ALL_IN in shares else AS_ASKED
    return sizer.bet(round, share) or CALL


def _payoffs(shape: Tree, rounds: list[Round], rake: Rake, unit: int) -> list[tuple[float, float, float]]:
    """Less the rake that is due already, which the street before has counted."""
    due, _, _ = payoff(rounds[0], (0, 1), rake, unit)
    payoffs = []
    for kind, toy, real in zip(shape.flat.nodes[:, KIND], shape.rounds, rounds, strict=True):
        first, second, stake = payoff(real, toy.live if kind == FOLDED else (0, 1), rake, unit)
        payoffs.append((first - due, second - due, stake))
    return payoffs
