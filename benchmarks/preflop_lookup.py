"""The quick lookup in the preflop charts, judged by the solver on lines like those of low stakes. Three minutes."""

import time
from collections import defaultdict
from collections.abc import Iterator
from random import Random

import numpy as np

from sidepot import Action
from sidepot.rules.betting import Round
from sidepot.rules.sizing import effective_stack
from sidepot.solver.core.point import Point
from sidepot.solver.core.terms import Terms
from sidepot.solver.preflop.lookup.point import ChartPoint
from sidepot.solver.preflop.matchups import COMBOS
from sidepot.solver.preflop.menu import entered
from sidepot.solver.preflop.point import PreflopPoint
from sidepot.solver.preflop.table import PreflopTable

SEED, LINES = 41, 300
MARKED = 0.3  # big blinds


def casual(round: Round, random: Random) -> Action:
    """A quarter of hands are played, many by limping, and raises are of any size."""
    legal, seat = round.legal(), round.queue[0]
    raises = round.full_bets - 1
    if not raises:
        odds = (0.66, 0.17, 0.17) if legal.to_call else (0, 0.8, 0.2)
    else:
        odds = (0.4, 0.45, 0.15) if seat in entered(round) else (0.7, 0.22 / raises**2, 0.08 / raises)
    kind = random.choices(("fold", "call", "raise"), odds)[0]
    if kind != "raise":
        return Action(kind)
    short = effective_stack(round) < 20 * round.price
    shove = random.random() < (0.4 if short else 0.03)
    return legal.raise_near(1e9 if shove else round.price * random.uniform(2, 4.5 if raises < 2 else 3))


def lines(seed: int, count: int) -> Iterator[tuple[Terms, list[Action]]]:
    """Each ends at a decision: any of its hand's, or as often the last."""
    random = Random(seed)
    for _ in range(count):
        seats, tournament = random.choice((2, 3, 5, 6, 6, 6, 6, 8, 9)), random.random() < 0.3
        low, high = (5, 60) if tournament else (30, 220)
        stacks = [round(random.uniform(low, high), 1) for _ in range(seats)]
        terms = PreflopTable.of(stacks=stacks, big_blind_ante=tournament).terms()
        betting, actions = ChartPoint.start(terms).round, []
        while betting.queue:
            actions.append(casual(betting, random))
            betting = betting.play(actions[-1])
        yield terms, actions[: random.choice((-1, random.randrange(len(actions))))]


def reached(point: Point, actions: list[Action]) -> Point:
    for action in actions:
        point = point.after(action)
    return point


def errors(quick: Point, held: np.ndarray, strategy: np.ndarray, values: np.ndarray) -> tuple[float, float, float]:
    """Over the seat's range: what the lookup's play loses, and how often it marks a right play, or passes an error."""
    held = held * COMBOS / (held @ COMBOS)
    losses, marks = (each.max(axis=1, keepdims=True) - each for each in (values, quick.values))
    marked = (marks > MARKED) & (quick.strategy == 0)
    passed = (losses > 1) & (strategy == 0) & ~marked
    played = (quick.strategy - strategy) * losses
    return held @ played.sum(axis=1), held @ (strategy * marked).sum(axis=1), held @ passed.any(axis=1)


def kind_of(point: Point) -> str:
    round = point.round
    if round.aggressor is None:
        return "limped" if entered(round) else "unopened"
    if round.aggressor not in round.active:
        return "facing all-in"
    return "facing a raise" if round.full_bets == 2 else "facing a re-raise"


def report(results: dict[str, list[tuple[float, float, float]]]) -> None:
    for kind, rows in [*sorted(results.items()), ("all", [row for each in results.values() for row in each])]:
        lost, marked, passed = np.mean(rows, axis=0)
        print(f"{kind}, {len(rows)} lines: loses {lost:.3f} bb a decision, marks {marked:.1%} of right plays,", end=" ")
        print(f"and passes an error of over 1 bb with {passed:.1%} of hands")


def main() -> None:
    results = defaultdict(list)
    for terms, actions in lines(SEED, LINES):
        quick, solved = (reached(kind.start(terms), actions) for kind in (ChartPoint, PreflopPoint))
        results[kind_of(quick)].append(errors(quick, solved.ranges[solved.seat], solved.strategy, solved.values))
    report(results)
    again, began = list(lines(SEED, LINES)), time.process_time()
    for terms, actions in again:
        point = ChartPoint.start(terms)
        for action in actions:
            assert point.strategy.any()
            point = point.after(action)
    print(f"{1000 * (time.process_time() - began) / sum(len(actions) for _, actions in again):.2f} ms a step")


if __name__ == "__main__":
    main()
