"""Does ICM pay? `nash` in sit-and-gos against itself playing for chips, and against a field of chart players.

    python benchmarks/nash_icm.py [PART[=TOURNAMENTS]...] [--seed N] [--workers N] [--keep FILE]

The parts are chips and charts. With `--keep`, each tournament is added to that file, and a run that was stopped goes on
from there.

A prize says little, so luck is taken out of every hand. A deal's yield is each seat's ICM equity if these bots play it
before the flop, and then check it down. The luck is the real deal's yield, less the mean of fresh deals from the same
stacks. The real deal is just one more of those, so the luck's mean is zero, whether or not ICM is true.
"""

import argparse
import json
import os
import sys
import time
from functools import partial
from pathlib import Path
from statistics import fmean, variance

import numpy as np

from sidepot import BOTS, Public
from sidepot.arena.tournament.luck import prize_worths, stacks_after
from sidepot.arena.workers import hire
from sidepot.bots.nash import Nash
from sidepot.cards.deck import chance
from sidepot.cards.evaluators.vector import BIT
from sidepot.cards.showdown import showdown_values
from sidepot.history.played import state_with_prizes
from sidepot.play.tournament.simulation import play_hand, play_tournament
from sidepot.play.tournament.structure import TournamentStructure
from sidepot.rules import Act, State
from sidepot.stats.intervals import half_width

SEED = 2402
STRUCTURE = TournamentStructure(seats=6, stack=1000, big_blind=100, level_hands=4, buy_in=1000, payouts=(50, 30, 20))
DEALS, BOARDS = 200, 8
BOARD_PLACES = np.array([1, 2, 3, 5, 7])  # in the deck after the hole cards


class ForChips(Nash):
    """Nash, told nothing of the prizes."""

    name = "nash for chips"

    def bet(self, public, holdings):
        return super().bet(Public(state_with_prizes(public.state, ()), public.seat), holdings)


PARTS = {
    "chips": (120, [Nash, ForChips] * 3),
    "charts": (48, [Nash, *(BOTS[name] for name in ("tight", "aggressive", "weak", "tight", "aggressive"))]),
}


def hand_values(state, holes, boards):
    """By seat, and then by deal and board."""
    masks = BIT[holes].sum(axis=2).T[:, :, None], BIT[boards].sum(axis=2)
    return showdown_values(state.game.ranking, *masks, 7).reshape(len(state.stacks), -1)


def fresh_stacks(state, bots, holes, boards, random):
    """Each deal's, on each of its boards. All the deals that share a line ask a bot at once."""
    if state.actor is None:
        return stacks_after(state, hand_values(state, holes, boards))
    actions, odds = bots[state.actor].policy(Public(state, state.actor), holes[:, state.actor])
    totals = np.cumsum(odds, axis=1)
    drawn = (totals < random.random((len(holes), 1)) * totals[:, -1:]).sum(axis=1)
    lines = [(state.apply(Act(state.actor, actions[nth])), drawn == nth) for nth in np.unique(drawn)]
    return np.vstack([fresh_stacks(after, bots, holes[rows], boards[rows], random) for after, rows in lines])


def luck_of(deal, hand, bots, random):
    """By seat."""
    start, seats = deal.hand.state, len(bots)
    if start.actor is None:  # the blinds have put everyone all-in, and the dealer has played it out
        start = before_the_flop(start)
    decks = random.permuted(np.tile(np.arange(52, dtype=np.uint8), (DEALS, 1)), axis=1)
    holes, boards = decks[:, : 2 * seats].reshape(DEALS, seats, 2), decks[:, -5 * BOARDS :].reshape(DEALS, BOARDS, 5)
    end, board = before_the_flop(hand.state), np.array(deal.deck.cards)[2 * seats + BOARD_PLACES]
    real = stacks_after(end, hand_values(end, np.array([hand.holes]), board[None, None]))
    worths = prize_worths(start, np.vstack([real, fresh_stacks(start, bots, holes, boards, random)]))
    return worths[0] - worths[1:].mean(axis=0)


def before_the_flop(end):
    state = State.start(end.setup)
    for event in end.events:
        if state.actor is None and not state.waiting:
            break
        state = state.apply(event)
    return state


def play(lineup, seed):
    """Each entrant's prize and luck, in buy-ins."""
    bots, luck, began = [bot() for bot in lineup], np.zeros(len(lineup)), time.process_time()
    random = np.random.default_rng(chance(seed, "fresh deals").getrandbits(64))

    def play_and_measure(deal, seated, choices):
        hand = play_hand(deal, seated, choices)
        luck[[bots.index(bot) for bot in seated]] += luck_of(deal, hand, seated, random)
        return hand

    entrants = play_tournament(STRUCTURE, bots, seed, play=play_and_measure).entrants
    prizes, luck = np.array([[entrant.prize for entrant in entrants], luck]) / STRUCTURE.buy_in
    return {"seed": seed, "prizes": prizes.tolist(), "luck": luck.tolist(), "seconds": time.process_time() - began}


def results(part, count, asked, workers):
    kept = asked.keep.read_text().splitlines() if asked.keep.exists() else []
    rows = {row["seed"]: row for row in map(json.loads, kept)}
    seeds = [f"{part} {asked.seed} {number}" for number in range(count)]
    with asked.keep.open("a") as file:
        for row in workers.map(partial(play, PARTS[part][1]), [seed for seed in seeds if seed not in rows]):
            rows[row["seed"]] = row
            print(json.dumps(row), file=file, flush=True)
    return [rows[seed] for seed in seeds]


def interval(samples):
    return fmean(samples), half_width(variance(samples) / len(samples), len(samples))


def report(part, rows):
    """Is Nash's return clear of zero? Against one other bot, that is to have the better return."""
    lineup = np.array([bot.name for bot in PARTS[part][1]])
    prizes, luck = (np.array([row[kind] for row in rows]) for kind in ("prizes", "luck"))
    print(f"{part}: {len(rows)} sit-and-gos, in {sum(row['seconds'] for row in rows):.0f} s of CPU")
    returns = {}
    for name in dict.fromkeys(lineup):
        returns[name], raw, lucky = (
            interval((100 * amounts[:, lineup == name].mean(axis=1)).tolist())
            for amounts in (prizes - luck - 1, prizes - 1, luck)
        )
        figures = ("{:+.1f}% ± {:.1f}".format(*figure) for figure in (returns[name], raw, lucky))
        print("  {}: return {}, raw {}, luck {}".format(name, *figures), flush=True)
    mean, ci95 = returns["nash"]
    return mean > ci95


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=PARTS)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--keep", type=Path, default=os.devnull)
    asked = parser.parse_args()
    parts = [part.partition("=") for part in asked.parts]
    with hire(asked.workers) as workers:
        met = [report(part, results(part, int(count or PARTS[part][0]), asked, workers)) for part, _, count in parts]
    sys.exit(not all(met))
