"""A worker's share of a series."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from random import Random
from typing import NamedTuple

import numpy as np

from sidepot.arena.plan import new_bot
from sidepot.arena.referee import Referee, seed_globals
from sidepot.arena.tournament.luck import all_in_luck
from sidepot.arena.tournament.plan import SeriesPlan
from sidepot.bots import Bot
from sidepot.cards.deck import chance
from sidepot.cards.holdings import Weights
from sidepot.play.live.deal import DealtHand
from sidepot.play.tournament.simulation import TournamentHand, play_tournament
from sidepot.rules import Hand


class Outcome(NamedTuple):
    """Of one tournament. Arrays are by bot, summed over its entrants."""

    entries: Weights
    prizes: Weights  # in buy-ins
    luck: Weights  # the same
    wins: Weights
    cashes: Weights
    hands: int


def play_batch(plan: SeriesPlan, numbers: range) -> list[Outcome]:
    referee = Referee(plan.clock)
    with redirect_stdout(sys.stderr):  # a bot's own printing must not spoil the JSON
        return referee.watch(lambda: [_play(plan, number, referee) for number in numbers])


def _play(plan: SeriesPlan, number: int, referee: Referee) -> Outcome:
    lineup, seed = plan.lineup(number), f"{plan.seed} {number}"
    seed_globals(chance(seed, "globals"))
    bots = [new_bot(plan.names[bot], plan.specs[bot], referee) for bot in lineup]
    runouts = np.random.default_rng(chance(seed, "runouts").getrandbits(64))
    luck, hands = np.zeros(plan.entrants), 0

    def play(deal: DealtHand, seated: Sequence[Bot], random: Random) -> Hand:
        referee.where = f"tournament {number + 1}, hand {deal.number} (seed {plan.seed})"
        hand, _ = referee.play(deal.hand.state.setup, deal.deck.cards, seated, random)
        referee.finish(hand, seated)
        return hand

    def count(played: TournamentHand) -> None:
        nonlocal hands
        hands += 1
        luck[list(played.entrants)] += all_in_luck(played.hand, runouts)

    entrants = play_tournament(plan.structure, bots, seed, count, play).entrants
    prizes = np.array([entrant.prize for entrant in entrants], float) / plan.structure.buy_in
    wins = [entrant.place == 1 for entrant in entrants]
    columns = [entrant.entries for entrant in entrants], prizes, luck / plan.structure.buy_in, wins, prizes > 0
    by_bot = np.array(columns, float) @ np.eye(len(plan.specs))[lineup]
    return Outcome._make([*by_bot, hands])
