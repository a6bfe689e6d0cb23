"""A worker's share of a match."""

import sys
import time
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sidepot.arena.aivat.correction import VARIATES, DealLuck, Luck
from sidepot.arena.aivat.samples import card_variates, sample_deal, shares
from sidepot.arena.plan import Plan
from sidepot.arena.play_styles import Styles
from sidepot.arena.referee import Referee, seed_globals
from sidepot.bots import BOTS
from sidepot.cards.card import DECK
from sidepot.cards.deck import chance, shuffled
from sidepot.history.phh.codec import write_hand
from sidepot.play import warm_up
from sidepot.rules import find_game

RAW, ALL_IN, LINES = range(3)


@dataclass
class Chunk:
    """Figures are in big blinds a hand."""

    began: float  # by the wall clock, once kernels are loaded
    results: NDArray[np.float64]  # by kind (RAW, ALL_IN, LINES), bot and rotation
    variates: NDArray[np.float32]  # by bot, rotation and control variate
    squares: NDArray[np.float64]  # the sum over hands of each bot's squared raw result
    styles: Styles | None
    hands: list[str] = field(default_factory=list)


def play_chunk(plan: Plan, number: int) -> Chunk:
    _warm_up(plan.game, plan.raw, plan.built_in)
    referee = Referee(plan.clock)
    with redirect_stdout(sys.stderr):  # a bot's own printing must not spoil the JSON
        return referee.watch(lambda: _play(plan, number, referee))


def _play(plan: Plan, number: int, referee: Referee) -> Chunk:
    seats, deals, game = len(plan.specs), plan.deals(number), find_game(plan.game)
    cards, choices, imagined = (chance(plan.seed, purpose, number) for purpose in ("cards", "choices", "imagined"))
    samples = np.random.default_rng(imagined.getrandbits(64))
    seed_globals(choices)
    # Each deck is played at as many tables as there are seats. Every table has its own bots, so none has seen the deck.
    tables = [plan.new_bots(referee) for _ in range(seats)]
    variates = np.zeros((seats, len(deals), 0 if plan.raw else VARIATES), np.float32)
    chunk = Chunk(
        time.time(),
        np.zeros((3, seats, len(deals))),
        variates,
        np.zeros(seats),
        Styles(seats) if plan.keep_style else None,
    )
    setups, ring, raw = cache(plan.setup), list(range(seats)), np.zeros((len(deals), seats, seats))

    for row, rotation in enumerate(deals):
        deck = shuffled(cards)
        if seats > 2:
            cards.shuffle(ring)  # so that nobody always sits behind the same neighbour
        deal = None if plan.raw else DealLuck(deck, sample_deal(game, deck, seats, samples))
        for table, bots in enumerate(tables):
            turn = (table + rotation) % seats
            order, hand_number = (*ring[turn:], *ring[:turn]), rotation * seats + table + 1
            seated, setup = [bots[bot] for bot in order], setups(order)
            referee.where = f"hand {hand_number} (seed {plan.seed})"
            hand, turns = referee.play(setup, deck, seated, choices)
            for bot, start, end in zip(order, setup.stacks, hand.state.stacks, strict=True):
                raw[row, table, bot] = (end - start) / setup.rules.min_bet
            if deal:
                luck = Luck(deal, hand, turns, seated, referee, imagined)
                chunk.results[ALL_IN, order, row] += luck.all_in / seats
                chunk.results[LINES, order, row] += luck.lines / seats
                variates[order, row] += luck.variates / seats
            referee.finish(hand, seated)
            if chunk.styles:
                chunk.styles.add(hand, order, hand_number)
            if plan.keep_hands:
                chunk.hands.append(write_hand(hand))

    chunk.results[slice(None) if plan.raw else RAW] = raw.mean(axis=1).T
    chunk.squares = (raw**2).sum(axis=(0, 1))
    return chunk


@cache
def _warm_up(game: str, raw: bool, bots: tuple[str, ...]) -> None:
    warm_up([BOTS[name] for name in bots], find_game(game))  # or compiling would count in the match's time
    if not raw:
        seen = sample_deal(find_game(game), DECK, 2, np.random.default_rng(0))
        card_variates(seen, 0, 3)
        shares(seen, 0, 3)
