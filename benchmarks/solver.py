"""The solver against postflop-solver's times and memory on three spots. Name any of river, turn, flop and quick.

postflop-solver is not run here. Its times are from a machine on which a million calls of phevaluator took 1.08 s,
and are scaled by the time that those take in this run.
"""

import sys
import tracemalloc
from functools import partial

from _race import best_times, processor
from phevaluator import evaluate_cards
from quick_accuracy import BUTTON

import sidepot

OOP = "66+,A8s+,A5s-A4s,AJo+,K9s+,KQo,QTs+,JTs,96s+,85s+,75s+,65s,54s"
IP = "QQ-22,AQs-A2s,ATo+,K5s+,KJo+,Q8s+,J8s+,T7s+,96s+,86s+,75s+,64s+,53s+"
# The board, bets and raises; postflop-solver's value, seconds and MB; and how many runs to take the best of.
SPOTS = {
    "river": ("Td9d6hQc2s", "50,100,allin", "100,allin", 91.11, 0.008, 0.25, 20),
    "turn": ("Td9d6hQc", "50,100,allin", "100,allin", 92.53, 2.5, 19, 7),
    "flop": ("Td9d6h", "50,allin", "allin", 106.4, 75, 498, 1),
}
QUICK_SHARE, QUICK_MEGABYTES, HALVED_MEGABYTES = 0.2, 500, 260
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


def race_quick() -> bool:
    """The quick solve of the commonest spot, beside the exact solver on its flop, in 32 bits and in 16."""
    board, bets, raises, *_ = SPOTS["flop"]
    exact = partial(sidepot.solve, board, OOP, IP, 200, 900, bets=bets, raises=raises, threads=1)
    quick = partial(sidepot.solve, "Kh9d5c", *BUTTON[1:], bets="33,75,allin", big_blind=100, quick=True)
    quick(iterations=20)
    tracemalloc.start()
    quick()
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    times, solutions = [], []
    for memory in (None, HALVED_MEGABYTES):
        times += [quick().seconds, quick().seconds]
        solutions.append(exact(memory=memory))
    whole, half = solutions
    share = min(times) / whole.seconds
    print(
        f"quick: {min(times):.2f} s, {share:.2f} of the exact flop's {whole.seconds:.1f} s; {peak:.0f} MB at its peak"
    )
    print(
        f"16 bits: {half.seconds:.1f} s, {half.memory / 1e6:.0f} MB against {HALVED_MEGABYTES};",
        f"value {half.ev_oop:.2f} against {whole.ev_oop:.2f}, at {half.exploitability:.2f}% after {half.iterations}",
    )
    same = abs(half.ev_oop - whole.ev_oop) <= 2 * half.exploitability
    return same and share <= QUICK_SHARE and peak <= QUICK_MEGABYTES


if __name__ == "__main__":
    print(processor())
    met = [race_quick() if name == "quick" else race(name) for name in sys.argv[1:] or [*SPOTS, "quick"]]
    sys.exit(not all(met))
