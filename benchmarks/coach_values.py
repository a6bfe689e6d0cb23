"""The second voice's values, beside plain simulation: whole hands dealt at random and played out by the rules engine.

In the simulation the opponents are the bots themselves. The player's later choices follow the coach's rule for them,
worked out afresh from each real view.
"""

import sys
from pathlib import Path
from random import Random

import numpy as np

sys.path.insert(0, str(Path(__file__).parent.parent))

from sidepot import Action, Bot, View, advise
from sidepot.bots import BOTS, choose, odds_of
from sidepot.coach.opponent_ranges import read_ranges
from sidepot.coach.opponents import meet
from sidepot.coach.search.hero_equity import HeroEquity
from sidepot.coach.search.rollout_policy import later_choice
from sidepot.coach.search.tree import SearchNode, SearchTree
from sidepot.ranges.draw import sound_discard
from sidepot.rules import Act, Hand
from tests.kit import deal

CALL, RAISE = Action.call(), Action.raise_to
DRAW = {"blinds": (0, 0), "ante": 5}
# A name and the hands to play; the game and its seats, with None for the player; the deal; the betting; the choice.
SPOTS = [
    ("No-limit flop", 8000, "nlhe", (None, "aggressive"),
     {"stacks": (400, 400), "holes": ["Kh9s"], "board": "Qd9c4s"}, "raise 30, call", CALL),
    ("Limit, before the flop", 2500, "lhe", (None, "tight"),
     {"stacks": (1000, 1000), "holes": ["8h7h"]}, "raise 20", CALL),
    ("Three-way turn", 12_000, "nlhe", (None, "aggressive", "chump"),
     {"stacks": (200, 300, 120), "holes": ["AhTh"], "board": "Td7h2c3h"}, "call, call" + ", check" * 4, RAISE(20)),
    ("All-in, with a side pot", 20_000, "nlhe", ("aggressive", "chump", None),
     {"stacks": (600, 150, 400), "holes": ["", "", "JhJd"]}, "", RAISE(400)),
    ("Omaha flop, all-in", 8000, "plo", (None, "odds"),
     {"stacks": (90, 90), "holes": ["AhKh8s7s"], "board": "9h6h2c"}, "raise 30, call", RAISE(60)),
    ("Draw, all-in before the draw", 10_000, "draw", (None, "nasty"),
     {"stacks": (25, 25), "holes": ["9h9dAs5c2d"], **DRAW}, "", RAISE(20)),
    ("Draw, with betting to come", 3000, "draw", (None, "mirror"),
     {"stacks": (65, 65), "holes": ["Ah9h6h3hKd"], **DRAW}, "check, check", Action.discard("Kd")),
]  # fmt: skip

_decided: dict[object, Action] = {}


def later(view: View, bots: list[Bot | None]) -> Action:
    if (spot := (view.state.setup, view.events)) not in _decided:
        _decided[spot] = _decide(view, bots)
    return _decided[spot]


def _decide(view: View, bots: list[Bot | None]) -> Action:
    if view.kind == "discard":
        return Action.discard_mask(sound_discard(view.hole))
    beliefs = read_ranges(view, meet(view, bots), 0.25)
    node = SearchNode(SearchTree(beliefs.state, view.seat, beliefs.opponents), beliefs.state, beliefs.ranges)
    return later_choice(
        node, HeroEquity.of(view.hole, view.board, beliefs.seen, view.state.game, 90, beliefs.random(0))
    )


def simulated(view: View, bots: list[Bot | None], action: Action, random: Random) -> float:
    """Deals until the bots would have played as they did, and then plays the hand out."""
    while True:
        world, hand, odds = view.sample(random), Hand.start(view.state.setup), random.random()
        for event in world.hand.events:
            if isinstance(event, Act) and (bot := bots[event.seat]):
                odds /= odds_of(bot, hand.view(event.seat)).get(event.action, 1e-300)
                if odds > 1:
                    break
            hand = hand.apply(event)
        else:
            break
    world = world.play(action)
    while (seat := world.actor) is not None:
        bot, turn = bots[seat], world.view(seat)
        world = world.play(choose(bot, turn, random) if bot else later(turn, bots))
    return (world.hand.state.stacks[view.seat] - view.stacks[view.seat]) / view.big_blind


def main() -> None:
    print("Big blinds, ± a standard error.\n\n| Spot | Coach | Simulation | Hands |\n| --- | --- | --- | --- |")
    for name, hands, game, seats, table, betting, action in SPOTS:
        position, bots, random = deal(game, **table), [seat and BOTS[seat]() for seat in seats], Random(1)
        view = (position.play(betting) if betting else position).view
        choices = advise(view, bots, action, effort=4).choices
        choice = next(choice for choice in choices if choice.action == action.with_mask(view.hole))
        results = [simulated(view, bots, action, random) for _ in range(hands)]
        plain = f"{np.mean(results):.2f} ± {np.std(results) / hands**0.5:.2f}"
        print(f"| {name} | {choice.ev_bb:.2f} ± {choice.error:.2f} | {plain} | {hands:,} |", flush=True)


if __name__ == "__main__":
    main()
