"""Is the default table like real low-stakes poker? Its figures, and what simple strategies win there.

`python benchmarks/default_table.py [--game plo] [--hands N] [--seed N] [figures | careful | graduate | ...]`
"""

import argparse
from collections import Counter
from random import Random

import numpy as np
from _graduate import Graduate
from _probes import PROBES
from _table import hands_between

import sidepot
from sidepot import Action, Bot, Range, View
from sidepot.bots import BOTS, usual_lineup
from sidepot.bots.habits import raises_this_street, usual_raise
from sidepot.bots.low_stakes.reading import read
from sidepot.bots.low_stakes.starting_ranks import starting_ranks
from sidepot.bots.low_stakes.strength import Strength
from sidepot.cards.hand_classes.made_hands import read_hands
from sidepot.cards.hand_classes.tiers import Tier
from sidepot.cards.holdings import INDEX
from sidepot.rules import GAMES
from sidepot.stats.hud import count_habits, figures

PREMIUMS = Range.parse("QQ+, AK")
EARLY = Range.parse("66+, A9s+, KTs+, QJs, AJo+, KQo")
LATE = Range.parse("22+, A2s+, K9s+, Q9s+, J9s+, T9s, 98s, A9o+, KTo+, QTo+, JTo")
WORTH_A_CALL = Range.parse("77+, AJs+, KQs, AQo+")


class Premiums(Bot):
    """Shoves QQ+ and AK, and otherwise checks or folds."""

    pure = True

    def decide(self, view: View) -> Action:
        return view.raise_near(view.max_raise_to or 0) if _holds(view, PREMIUMS) else _give_up(view)


class Careful(Bot):
    """Opens tight by position, bets top pair or better, folds to big bets without it and never bluffs."""

    pure = True

    def decide(self, view: View) -> Action:
        return self._after_flop(view) if view.board else self._before_flop(view)

    def _before_flop(self, view: View) -> Action:
        raises, late = raises_this_street(view), view.seat >= len(view.players) - 2
        if not raises:
            return usual_raise(view) if _holds(view, LATE if late else EARLY) else _give_up(view)
        if _holds(view, PREMIUMS):
            return usual_raise(view) if raises == 1 else Action.call()
        return Action.call() if _holds(view, WORTH_A_CALL) and view.to_call <= 8 * view.big_blind else Action.fold()

    def _after_flop(self, view: View) -> Action:
        tier, outs = _made(view)
        if not view.to_call:
            return usual_raise(view) if tier >= Tier.TOP_PAIR else Action.call()
        if tier >= Tier.TOP_PAIR:
            beaten = raises_this_street(view) and tier == Tier.TOP_PAIR
            return Action.fold() if beaten else Action.call()
        cheap = view.pot_odds <= 0.25  # half the pot
        return Action.call() if cheap and (tier >= Tier.MIDDLE_PAIR or outs >= 8) else Action.fold()


def _holds(view: View, hands: Range) -> bool:
    """In Omaha: is its hand among as large a share of the best?"""
    if len(view.hole) == 2:
        return bool(hands.weights[INDEX[view.hole]])
    return bool(starting_ranks(np.array([view.hole], np.uint8))[0] <= hands.weights.mean())


def _made(view: View) -> tuple[int, int]:
    """A Tier and outs. In Omaha, the hand that is worth as much stands for each Tier."""
    hole = np.array([view.hole], np.uint8)
    if len(view.hole) == 2:
        tiers, outs = read_hands(hole, view.board)
        return tiers[0], outs[0]
    strengths, outs = read(hole, view.board)
    return strengths[0] - Strength.TOP_PAIR + Tier.TOP_PAIR, outs[0]


def _give_up(view: View) -> Action:
    return Action.fold() if view.to_call else Action.call()


def show_figures(game: str, hands: int, seed: int) -> None:
    """With the careful beginner in the sixth seat."""
    bots = [Careful(), *(BOTS[name]() for name in usual_lineup(GAMES[game]))]
    habits, table = [Counter[str]() for _ in bots], Counter[str]()
    for hand, _ in hands_between(bots, game, hands, Random(seed)):
        state = hand.state
        for player, counted in zip(state.setup.players, count_habits(state), strict=True):
            habits[int(player)].update(counted)
        table["see a flop"] += bool(state.board)
        table["reach a showdown"] += sum(map(bool, state.shown)) > 0
        table["cost someone a stack"] += 0 in state.stacks
    print(", ".join(f"{count / hands:.1%} {what}" for what, count in table.items()))
    for bot, counted in zip(bots, habits, strict=True):
        print(f"{bot.name:8}", *(f"{one.name} {one.percent or 0:.0f}" for one in figures(counted)))


if __name__ == "__main__":
    players = {bot.name: bot for bot in (Careful, Graduate, Premiums, *PROBES)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", nargs="*", default=["figures", *players])
    parser.add_argument("--game", default="nlhe")
    parser.add_argument("--hands", type=int, default=30_000)
    parser.add_argument("--seed", type=int, default=Random().randrange(10**6))
    parser.add_argument("--raw", action="store_true", help="take out no luck beyond duplicate deals: much quicker")
    asked = parser.parse_args()
    for what in asked.what:
        if what == "figures":
            show_figures(asked.game, asked.hands, asked.seed)
            continue
        seated = [players[what], *usual_lineup(GAMES[asked.game])]
        result = sidepot.match(seated, game=asked.game, hands=asked.hands, seed=asked.seed, raw=asked.raw)
        rates = ", ".join(f"{bot.name} {bot.bb_per_100:+.0f} ± {bot.ci95:.0f}" for bot in result.bots)
        print(f"{result.hands:,} hands, seed {result.seed}: {rates}", flush=True)
