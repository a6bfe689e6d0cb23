"""The quick flop solve, judged by the exact solver. Name spots by number, or `tuning`. It takes about an hour.

To see what it gives away, one player's quick flop strategy is locked and all else is solved again. The loss is what
that player's value falls by. Beside it stands a ceiling: the fall against a best response, which also counts what the
second solve leaves unsolved.

Its error in values is that of the gap between two actions, over each pair of actions and each holding. Decisions and
holdings count by how often the exact solution comes to them.
"""

import sys
from collections.abc import Iterator
from itertools import combinations, count
from typing import NamedTuple

import numpy as np

from sidepot.solver.core.layout import GameLayout
from sidepot.solver.core.sizes import PLAYERS
from sidepot.solver.postflop.exact_node import ExactNode
from sidepot.solver.postflop.lines import ExactPlace
from sidepot.solver.postflop.node import Locked, Node
from sidepot.solver.postflop.solving import solve_spot
from sidepot.solver.postflop.spot import Spot

TARGET = 0.0025  # of the pot, for the exact solve
AGAIN = range(10, 80)  # the iterations of a locked solve, which starts from the exact one's regrets
MEAN_LOSS, WORST_LOSS, MEAN_ERROR = 1, 2, 2


class Pot(NamedTuple):
    name: str
    oop: str
    ip: str
    pot: int
    stack: int


BUTTON = Pot(
    "BB v BTN",
    "TT-22,AJs-A2s,KJs-K2s,Q2s+,J2s+,T3s+,95s+,85s+,74s+,63s+,52s+,43s,AJo-A2o,K7o+,Q8o+,J8o+,T8o+,97o+,87o,76o,65o",
    "22+,A2s+,K2s+,Q3s+,J5s+,T6s+,96s+,85s+,75s+,64s+,54s,A3o+,K8o+,Q9o+,J9o+,T8o+,98o",
    550,
    9750,
)
EARLY = Pot(
    "BB v UTG",
    "JJ-22,AQs-A2s,K5s+,Q8s+,J8s+,T7s+,96s+,86s+,75s+,64s+,53s+,AQo-ATo,KJo+,QJo",
    "55+,A3s+,K9s+,QTs+,JTs,T9s,AJo+,KQo",
    550,
    9750,
)
COLD_CALL = Pot(
    "CO v BTN",
    "22+,A2s+,K6s+,Q9s+,J9s+,T8s+,98s,87s,76s,A9o+,KTo+,QJo",
    "TT-22,AJs-A8s,KTs+,QTs+,JTs,T9s,98s,AQo,KQo",
    650,
    9750,
)
BLIND_3_BET = Pot(
    "SB 3-bets BTN",
    "77+,A8s+,A5s-A4s,K9s+,QTs+,J9s+,T9s,AJo+,KQo",
    "JJ-44,AQs-A8s,A5s,K9s+,Q9s+,J9s+,T8s+,98s,87s,76s,AQo-AJo,KQo",
    2300,
    8900,
)
BUTTON_3_BET = Pot(
    "BTN 3-bets CO",
    "JJ-55,AQs-A9s,A5s,KTs+,QTs+,JTs,T9s,87s,76s,AQo",
    "TT+,ATs+,A5s-A3s,K9s+,QJs,65s,AJo+,KQo",
    1650,
    9250,
)

TUNING = [("Qs8h4d", COLD_CALL), ("9h8h3c", EARLY), ("Kd7d2c", BLIND_3_BET), ("Jc9d6s", BUTTON_3_BET)]
SPOTS = [
    ("Ah7h2c", COLD_CALL),  # ace high, two suits
    ("Jd6d3d", BUTTON),  # one suit
    ("Ks8d3c", EARLY),  # dry
    ("7s6s5d", EARLY),  # low and connected
    ("QcQd5h", COLD_CALL),  # paired
    ("KhJhTc", COLD_CALL),  # high and connected
    ("AsKd4c", BLIND_3_BET),
    ("Ts9s7h", BLIND_3_BET),
    ("8c4c2c", BLIND_3_BET),
    ("6h6s3h", BUTTON_3_BET),
    ("QdTc5d", BUTTON_3_BET),
    ("5c4d2h", BUTTON_3_BET),
]


def decisions(node: Node, reach: float = 1) -> Iterator[tuple[Node, float]]:
    """Those of the flop, each with its chance."""
    if node.player:
        yield node, reach
        for name, share in zip(node.names, node.frequencies, strict=True):
            yield from decisions(node.after(name), reach * share)


def value_error(quick: Node, exact: list[tuple[Node, float]]) -> float:
    """In percent of the flop's pot."""
    total = weight = 0.0
    for node, reach in exact:
        errors = quick.after(node.line).action_values - node.action_values
        gaps = np.mean([abs(first - second) for first, second in combinations(errors.T, 2)], axis=0)
        known, presence = np.isfinite(gaps), reach * node.presence(node.player)
        total += presence[known] @ gaps[known]
        weight += presence[known].sum()
    return 100 * total / weight / quick.pot


def solve_exactly(game: GameLayout) -> tuple[float, np.ndarray]:
    """Returns the first player's value, in pots over an even share, and the regrets."""
    game.allocate()
    for iteration in count():
        game.iterate(iteration)
        if iteration >= 100 and not iteration % 25 and game.exploitability() <= TARGET:
            break
    regrets = game.stores.regrets
    return game.finish(iterations=iteration + 1), regrets


def locked_values(game: GameLayout, regrets: np.ndarray, quick: Node, player: int) -> np.ndarray:
    """What the player gets with their quick flop strategy: against the solved reply, and against a best response."""
    root = ExactPlace.root(game)
    game.allocate()
    game.stores.regrets[:] = 0.2 * regrets  # so that the later streets soon adapt
    turns = [node for node, _ in decisions(quick) if node.player == PLAYERS[player]]
    game.lock((0, root.follow(node.line).node, node.strategy[root.holdings(player)].T) for node in turns)
    for iteration in AGAIN:
        game.iterate(iteration)
    return np.array([game.value(player), -game.best_response(1 - player)])


def judge(board: str, pot: Pot) -> list[float]:
    spot = Spot.of(board, pot.oop, pot.ip, pot.pot, pot.stack, "66; flop=33,75", "100", big_blind=100)
    quick, game = solve_spot(spot, quick=True).at(), spot.lay_out()
    value, regrets = solve_exactly(game)
    exact = list(decisions(ExactNode(ExactPlace.root(game), spot.ranges, (), Locked((), {}))))
    opening = [(node, reach) for node, reach in exact if node.line in ((), ("check",))]
    errors = value_error(quick, opening), value_error(quick, exact)
    first, second = (
        100 * (own - locked_values(game, regrets, quick, side)) for side, own in enumerate((value, -value))
    )
    print(
        f"{board} {pot.name} ({game.memory() / 1e6:,.0f} MB):",
        f"gives away {first[0]:.2f}% (at most {first[1]:.2f}) and {second[0]:.2f}% ({second[1]:.2f});",
        f"values out by {errors[0]:.2f}% before any bet, and {errors[1]:.2f}% over all decisions",
        flush=True,
    )
    return [first[0], second[0], first[1], second[1], *errors]


if __name__ == "__main__":
    chosen = TUNING if sys.argv[1:] == ["tuning"] else [SPOTS[int(nth) - 1] for nth in sys.argv[1:]] or SPOTS
    results = np.array([judge(*spot) for spot in chosen])
    losses, ceilings = results[:, :2], results[:, 2:4]
    opening, everywhere = results[:, 4:].mean(axis=0)
    print(f"It gives away {losses.mean():.2f}% on average, and {losses.max():.2f}% at worst.")
    print(f"The ceilings are {ceilings.mean():.2f}% on average, and {ceilings.max():.2f}% at worst.")
    print(f"Its values are out by {opening:.2f}% before any bet, and {everywhere:.2f}% over all decisions.")
    sys.exit(not (losses.mean() < MEAN_LOSS and losses.max() < WORST_LOSS and everywhere < MEAN_ERROR))
