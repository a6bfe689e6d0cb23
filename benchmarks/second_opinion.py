"""How long a graded decision takes on one core with its second opinion, on heads-up turns and rivers between bots."""

import time
from random import Random

import numpy as np
from threadpoolctl import threadpool_limits

from sidepot.coach.grades import grade, view_at
from sidepot.coach.second_opinion import with_second_opinions
from sidepot.coach.solver_spot import HeadsUp
from sidepot.play import Player, Sitting
from sidepot.rules import Act, Action

HANDS = 30
RIVALS = ("chump", "tight", "pro", "aggressive", "weak", "odds")


def played(rival: str, random: Random) -> Sitting:
    """The player never folds, and bets or raises a quarter of the time, so that the ranges stay wide."""
    while True:
        sitting = Sitting.start([Player("You"), Player.of_bot(rival)], seed=random.randrange(2**32))
        while not sitting.hand_over:
            bet = sitting.view(0).raise_by_pot(random.uniform(0.3, 1.2))
            sitting = sitting.act(0, bet if random.random() < 0.25 else Action.call())
        if HeadsUp.on(sitting.view(0), 2):
            return sitting


def timed(sitting: Sitting, street: int) -> list[tuple[float, float, bool]]:
    """For each decision: its share of the solve's seconds, that with its grade's, and whether it got a strategy."""
    view, opponents, began = sitting.view(0), sitting.opponents(), time.process_time()
    own = [(at, event) for at, event in enumerate(view.events) if isinstance(event, Act) and event.seat == view.seat]
    graded = [grade(view_at(view, at), opponents, act.action) for at, act in own if view_at(view, at).street == street]
    between = time.process_time()
    found, ended = with_second_opinions(view, opponents, graded), time.process_time()
    given = [bool(made.second_opinion and made.second_opinion.choices) for made in found]
    return [((ended - between) / len(found), (ended - began) / len(found), each) for each in given]


def main() -> None:
    random = Random(2)
    hands = [played(RIVALS[nth % len(RIVALS)], random) for nth in range(HANDS)]
    timed(hands[0], 2)  # loads the kernels
    print("| Street | Decisions | With a strategy | The opinion, median | With the grade, median | Slowest |")
    print("| --- | --- | --- | --- | --- | --- |")
    for street, name in ((2, "Turn"), (3, "River")):
        alone, whole, given = np.array([row for sitting in hands for row in timed(sitting, street)]).T
        seconds = " | ".join(f"{figure:.2f} s" for figure in (np.median(alone), np.median(whole), whole.max()))
        print(f"| {name} | {len(alone)} | {given.sum():.0f} | {seconds} |")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
