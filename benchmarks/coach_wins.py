"""Does the second voice win? Played as a bot, heads-up at 100 big blinds, beside `pro` against the same opponents.

It plays what `advise` calls best, and leaves out the solve of sound play that `advise` gives beside it.
"""

import math
import time
from random import Random
from typing import Any, ClassVar

from sidepot import Action, Bot, View, match
from sidepot.arena.referee import Referee
from sidepot.bots import BOTS
from sidepot.bots.pro import Pro
from sidepot.cards.card import DECK
from sidepot.cards.deck import shuffled
from sidepot.coach.search.decision import search_decision
from sidepot.rules import GAMES, Stakes, Table

EFFORT, SEED = 0.05, 2026
HANDS = {"weak": 2000, "tight": 2000, "aggressive": 2400}
STUDY, PRO_HANDS = 1000, 4000


def coached(opponent: str, seconds: list[float]) -> type[Bot]:
    class Coached(Bot):
        """Before the flop suits don't matter, so each spot there is weighed only once."""

        pure = True
        known: ClassVar[dict[object, Action]] = {}

        def decide(self, view: View) -> Action:
            if view.board:
                return self.weighed(view)
            low, high = sorted(card.rank for card in view.hole)
            hole = DECK[high], DECK[low + 13 * (view.hole[0].suit != view.hole[1].suit)]
            if (spot := (hole, view.history)) not in self.known:
                self.known[spot] = self.weighed(View(view.state, view.seat, hole))
            return self.known[spot]

        def weighed(self, view: View) -> Action:
            began = time.process_time()
            best = search_decision(view, [BOTS[opponent]()] * 2, effort=EFFORT).best
            seconds.append(time.process_time() - began)
            return best

    return Coached


def prepared(opponent: str) -> type[Bot]:
    """`pro`, sitting down with notes on this opponent already: the coach knows it too."""
    bots, random, referee = {"pro": Pro(), opponent: BOTS[opponent]()}, Random(SEED), Referee(60)
    for number in range(STUDY):
        names = tuple(bots)[:: 1 if number % 2 else -1]
        setup = Table.open(GAMES["nlhe"], Stakes(), names, (100 * Stakes().big_blind,) * 2).setup()
        seated = [bots[name] for name in setup.players]
        referee.finish(referee.play(setup, shuffled(random), seated, random)[0], seated)

    class Prepared(Pro):
        name = "pro"
        memory: Any = bots["pro"].memory

    return Prepared


def main() -> None:
    print("Big blinds per 100 hands, with 95% intervals.\n")
    print("| Against | The second voice | `pro` | Difference | Hands | Median decision |\n" + "| --- " * 6 + "|")
    for opponent, hands in HANDS.items():
        seconds: list[float] = []
        ours = match([coached(opponent, seconds), opponent], hands=hands, seed=SEED).bots[0]
        pros = match([prepared(opponent), opponent], hands=PRO_HANDS, seed=SEED + 1).bots[0]
        rates = [(ours.bb_per_100, ours.ci95), (pros.bb_per_100, pros.ci95)]
        rates.append((ours.bb_per_100 - pros.bb_per_100, math.hypot(ours.ci95, pros.ci95)))  # the deals are independent
        shown, median = " | ".join(f"{mean:+.0f} ± {ci:.0f}" for mean, ci in rates), sorted(seconds)[len(seconds) // 2]
        print(f"| `{opponent}` | {shown} | {hands:,} and {PRO_HANDS:,} | {1000 * median:.0f} ms |", flush=True)


if __name__ == "__main__":
    main()
