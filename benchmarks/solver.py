"""The solver against postflop-solver's times and memory on three spots. Name any of river, turn and flop.

postflop-solver is not run here. Its times are from a machine on which a million calls of phevaluator took 1.08 s,
and are scaled by the time that those take in this run.
"""

import sys
from functools import partial

from _race import best_times, processor
from phevaluator import evaluate_cards

import sidepot

OOP = "66+,A8s+,A5s-A4s,AJo+,K9s+,KQo,QTs+,JTs,96s+,85s+,75s+,65s,54s"
IP = "QQ-22,AQs-A2s,ATo+,K5s+,KJo+,Q8s+,J8s+,T7s+,96s+,86s+,75s+,64s+,53s+"
# The board, bets and raises; postflop-solver's value, seconds and MB; and how many runs to take the best of.
SPOTS = {
    "river": ("Td9d6hQc2s", "50,100,allin", "100,allin", 91.11, 0.008, 0.25, 20),
    "turn": ("Td9d6hQc", "50,100,allin", "100,allin", 92.53, 2.5, 19, 7),
    "flop": ("Td9d6h", "50,allin", "allin", 106.4, 75, 498, 1),
}
RIVER_SECONDS, SECOND_CORE = 0.02, 1.7


def a_tenth_of_a_million() -> None:
    for _ in range(100_000):
        evaluate_cards(0, 9, 18, 27, 36, 45, 50)


def race(name: str) -> bool:
    board, bets, raises, value, seconds, megabytes, runs = SPOTS[name]
    solve = partial(sidepot.solve, board, OOP, IP, 200, 900, bets=bets, raises=raises)
    solve(iterations=1)
    calls, one, two = [], [], []
    for _ in range(runs):
        calls += best_times(a_tenth_of_a_million, runs=1 + 4 // runs)
        solution = solve(threads=1)
        one.append(solution.seconds)
        two.append(solve(threads=2).seconds)
    scale = 10 * min(calls) / 1.08
    print(
        f"{name}: {min(one):.4f} s, {seconds * scale / min(one):.1f}x postflop-solver ({seconds} s x {scale:.2f});",
        f"{min(one) / min(two):.2f}x more on two cores; {solution.memory / 1e6:.2f} MB against {megabytes};",
        f"value {solution.ev_oop:.2f} against {value}, at {solution.exploitability:.2f}% after {solution.iterations}",
        flush=True,
    )
    sound = abs(solution.ev_oop - value) <= 2 * solution.exploitability and solution.memory <= 1e6 * megabytes
    if name == "river":
        return sound and min(one) <= RIVER_SECONDS * scale
    return sound and min(one) <= seconds * scale and min(one) / min(two) >= SECOND_CORE


if __name__ == "__main__":
    print(processor())
    met = [race(name) for name in sys.argv[1:] or SPOTS]
    sys.exit(not all(met))
