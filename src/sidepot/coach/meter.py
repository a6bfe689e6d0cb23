"""The chance to win, beside the price of calling."""

from collections.abc import Sequence
from random import Random

from sidepot.bots import Bot
from sidepot.coach.results import Meter
from sidepot.rules import Action, View

__all__ = ["Meter", "read_meter"]

RANDOM_CARDS = ("Opponents are taken to hold random cards, and to call.",)


def called_down(view: View, action: Action, trials: int = 60) -> list[int]:
    """The chips won from here on, in each of some deals."""
    results = []
    for seed in range(trials):
        world = view.sample(Random(seed))
        if view.state.actor == view.seat:
            world = world.play(action)
        while (seat := world.actor) is not None:
            usual = {"bet": Action.call(), "discard": Action.discard(), "face": Action.face("straight")}
            world = world.play(usual[world.view(seat).kind])
        results.append(world.hand.state.stacks[view.seat] - view.stacks[view.seat])
    return results


def read_meter(view: View, opponents: Sequence[Bot | None]) -> Meter:
    usual = {"bet": Action.call(), "discard": Action.discard(), "face": Action.face("straight")}
    wins = [chips > 0 for chips in called_down(view, usual[view.kind])]
    chance, others = sum(wins) / len(wins), [seat for seat in view.live if seat != view.seat]
    grids = {seat: [1.0] * 169 for seat in others if len(view.hole) == 2}
    return Meter(chance, (chance * (1 - chance) / len(wins)) ** 0.5, view.pot_odds, (), grids, {}, RANDOM_CARDS)
