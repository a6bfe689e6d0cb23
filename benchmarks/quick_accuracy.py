"""The quick flop solve, judged by the exact solver. Name spots by number, or `tuning`. It takes about an hour.

What it gives away is what a player's value falls by when their quick flop strategy is locked, and all else is solved
again. Its error in values is that of the gap between two actions, for each pair of actions and each holding, at each
flop decision. Decisions and holdings count by how often the exact solution comes to them.
"""

import sys
from itertools import combinations
from typing import NamedTuple

import numpy as np

import sidepot
from sidepot.cards.grid import holding_name
from sidepot.solver.postflop.node import Node

TARGET = 0.25  # percent of the pot, for the exact solves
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
    ("Ah7h2c", BUTTON),  # ace high, two suits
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


def solve(board: str, pot: Pot, **more: object) -> sidepot.Solution:
    sizes = {"bets": "66; flop=33,75", "raises": "100", "big_blind": 100, "target": TARGET, "threads": 1}
    return sidepot.solve(board, pot.oop, pot.ip, pot.pot, pot.stack, **sizes, **more)


def decisions(node: Node, reach: float = 1) -> list[tuple[Node, float]]:
    if node.player is None:
        return []
    children = (
        decisions(node.after(name), reach * share) for name, share in zip(node.names, node.frequencies, strict=True)
    )
    return [(node, reach), *(found for some in children for found in some)]


def locks_of(solution: sidepot.Solution, player: str) -> dict[str, dict[str, str]]:
    held = np.flatnonzero(solution.at().range(player))
    return {
        ", ".join(node.line): {
            name: ",".join(f"{holding_name(holding)}:{odds[holding]:.6f}" for holding in held)
            for name, odds in zip(node.names, node.strategy.T, strict=True)
        }
        for node, _ in decisions(solution.at())
        if node.player == player
    }


def exact_values(exact: sidepot.Solution) -> list[tuple[tuple[str, ...], np.ndarray, np.ndarray]]:
    return [
        (node.line, reach * node.presence(node.player), node.action_values) for node, reach in decisions(exact.at())
    ]


def value_error(
    quick: sidepot.Solution, exact: list[tuple[tuple[str, ...], np.ndarray, np.ndarray]], pot: int
) -> float:
    """In percent of the flop's pot."""
    total = weight = 0.0
    for line, presence, values in exact:
        errors = quick.at(line).action_values - values
        gaps = np.mean([abs(first - second) for first, second in combinations(errors.T, 2)], axis=0)
        known = np.isfinite(gaps)
        total, weight = total + presence[known] @ gaps[known], weight + presence[known].sum()
    return 100 * total / weight / pot


def judge(board: str, pot: Pot) -> tuple[float, float, float]:
    quick, exact = solve(board, pot, quick=True), solve(board, pot)
    error, value, megabytes = value_error(quick, exact_values(exact), pot.pot), exact.ev_oop, exact.memory / 1e6
    del exact
    first, second = (solve(board, pot, locks=locks_of(quick, player)).ev_oop for player in ("oop", "ip"))
    losses = 100 * (value - first) / pot.pot, 100 * (second - value) / pot.pot
    print(
        f"{board} {pot.name}: gives away {losses[0]:.2f}% and {losses[1]:.2f}%, values out by {error:.2f}%;",
        f"worth {quick.ev_oop:.1f} against {value:.1f}, which took {megabytes:,.0f} MB",
        flush=True,
    )
    return *losses, error


if __name__ == "__main__":
    chosen = TUNING if sys.argv[1:] == ["tuning"] else [SPOTS[int(nth) - 1] for nth in sys.argv[1:]] or SPOTS
    results = np.array([judge(*spot) for spot in chosen])
    losses, errors = results[:, :2], results[:, 2]
    print(f"It gives away {losses.mean():.2f}% on average, and {losses.max():.2f}% at worst.")
    print(f"Its values are out by {errors.mean():.2f}% on average.")
    sys.exit(not (losses.mean() < MEAN_LOSS and losses.max() < WORST_LOSS and errors.mean() < MEAN_ERROR))
