"""Equity from random deals."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import mask_of
from sidepot.cards.equity.fit import chance_of_fit
from sidepot.cards.equity.monte_carlo.dealing import BLOCK, STREAMS, Bytes, add_cards, deal_rest, refill
from sidepot.cards.equity.monte_carlo.range_sampling import Urns, draw_at_once, draw_in_turn, urns_for
from sidepot.cards.equity.scoring import score_holding
from sidepot.cards.equity.spot import EquitySpot, SeatHands
from sidepot.cards.equity.tally import SHARE, Totals, tally
from sidepot.cards.evaluators.omaha import score_omaha
from sidepot.cards.evaluators.vector import score_masks
from sidepot.cards.hand_classes.draws import count_bits
from sidepot.cards.holdings import Masks, Weights
from sidepot.errors import IllegalError
from sidepot.kernels.jit import inline, kernel
from sidepot.kernels.threads import run_tasks

_TASK = 2**16  # deals for each seed
_SQUARED, _CROSSED = 3, 4  # further columns of the totals, for the variance
_RARE_FIT = 0.02  # below this, drawing ranges in turn beats throwing collisions away


def plan(spot: EquitySpot) -> tuple[bool, float]:
    """Whether to draw the ranges in turn, and about how many seconds a deal then takes."""
    in_turn, drawing = drawing_plan(ranged(spot.seats))
    return in_turn, drawing + len(spot.seats) * (6 if spot.hole_cards == 2 else 80) * 1e-9


def drawing_plan(ranges: Sequence[SeatHands]) -> tuple[bool, float]:
    """The same, without the scoring."""
    fit = chance_of_fit(ranges, weighted=True)
    drawing = 1.3 * sum(len(seat.masks) + 30 for seat in ranges) if fit < _RARE_FIT else 6 * len(ranges) / fit
    return fit < _RARE_FIT, (10 + drawing) * 1e-9


def sample(spot: EquitySpot, trials: int, in_turn: bool, seed: int | None, threads: int) -> tuple[Totals, Weights]:
    """The totals, and each player's standard error."""
    sums = _run(spot, trials, in_turn, seed, threads)
    if not (weight := sums[:, SHARE].sum()):
        raise IllegalError("these ranges fit together too rarely to sample: ask for more trials, or for exact equity")
    mean = sums[:, SHARE] / weight
    spread = sums[:, _SQUARED] - 2 * mean * sums[:, _CROSSED] + mean**2 * sums[:, _CROSSED].sum()
    # A few deals that all end alike have no spread, and yet prove little.
    return sums[:, :3], np.maximum(np.sqrt(np.maximum(spread, 0)) / weight, 0.5 / trials)


def _run(spot: EquitySpot, trials: int, in_turn: bool, seed: int | None, threads: int) -> Totals:
    # Named hands, then ranges from narrow to wide, then random hands.
    keys = [(seat.random, not seat.cards, len(seat.masks)) for seat in spot.seats]
    order = sorted(range(len(keys)), key=keys.__getitem__)
    seats = [spot.seats[seat] for seat in order]
    urns = urns_for(ranged(seats), in_turn)
    named = np.array([seat.masks[0] for seat in seats if seat.cards], np.int64)
    known = [*spot.board, *spot.dead, *(card for seat in seats for card in seat.cards)]
    fixed = np.array(sorted(known, reverse=True), np.uint8)
    entropy = np.random.SeedSequence(seed).entropy
    step = max(_TASK // (16 if in_turn else 1), trials // 4096)
    board = mask_of(spot.board)

    def work(start: int) -> Totals:
        state = np.random.SeedSequence(entropy, spawn_key=(start,)).generate_state(4 * STREAMS, np.uint64)
        count = min(step, trials - start)
        return _sample(state.astype(np.uint64), count, len(seats), spot.hole_cards, named, urns, fixed, board)

    sums: Totals = np.sum(run_tasks(work, range(0, trials, step), threads), axis=0)
    return sums[np.argsort(order)]


def ranged(seats: Sequence[SeatHands]) -> list[SeatHands]:
    return [seat for seat in seats if not seat.cards and not seat.random]


@inline
def _lowest_card(mask: int) -> int:
    place = count_bits((mask & -mask) - 1)
    return place - 3 * (place >> 4)


@kernel
def _sample(
    state: NDArray[np.uint64],
    trials: int,
    players: int,
    hole_cards: int,
    named: Masks,
    urns: Urns,
    fixed: Bytes,
    board: int,
) -> Totals:
    """`fixed` has the cards that are out, from high to low."""
    in_turn, packed, alias, makeup = urns
    ranges, to_come = len(packed[2]) - 1, 5 - count_bits(board)
    known = len(fixed) + 2 * ranges
    randoms = players - len(named) - ranges
    cards = np.zeros((known + to_come + hole_cards * randoms, BLOCK), np.uint8)
    for row, card in enumerate(fixed):
        cards[row] = card
    random, spent = np.empty(BLOCK, np.uint32), BLOCK
    held = np.zeros((ranges, BLOCK), np.int64)
    boards = np.empty(BLOCK, np.int64)
    weights = np.ones(BLOCK)
    hand = np.empty(BLOCK, np.int64)
    values = np.empty((players, BLOCK), np.int32)
    rows = np.arange(players)
    sums = np.zeros((players, 5))
    best = np.empty(2 * BLOCK, np.int32)
    prize = np.empty(BLOCK)

    for start in range(0, trials, BLOCK):
        deal, spent = 0 if ranges else BLOCK, BLOCK
        while deal < BLOCK:
            if spent + ranges > BLOCK:
                refill(state, random)
                spent = 0
            if in_turn:
                weights[deal] = draw_in_turn(random[spent:], packed, makeup, held, deal)
                deal += 1
            else:
                deal += draw_at_once(random[spent:], packed, alias, held, deal)
            spent += ranges
        for seat in range(ranges):
            for deal in range(BLOCK):
                cards[len(fixed) + 2 * seat, deal] = _lowest_card(held[seat, deal])
                cards[len(fixed) + 2 * seat + 1, deal] = _lowest_card(held[seat, deal] & held[seat, deal] - 1)
        deal_rest(state, random, cards, len(fixed), known)

        boards[:] = board
        add_cards(cards, known, to_come, boards)
        for player in range(players):
            if player < len(named):
                score_holding(named[player], 0, boards, True, values[player])
                continue
            seat = player - len(named)
            for deal in range(BLOCK):
                hand[deal] = (held[seat, deal] if seat < ranges else 0) | (boards[deal] if hole_cards == 2 else 0)
            if seat >= ranges:
                add_cards(cards, known + to_come + hole_cards * (seat - ranges), hole_cards, hand)
            if hole_cards == 2:
                score_masks(hand, 0, 7, True, values[player])
            else:
                score_omaha(hand, boards, 0, True, values[player])

        size = min(BLOCK, trials - start)
        tally(values, rows, weights[:size], 1.0, best, prize, sums)
        for player in range(players):
            squared = crossed = 0.0
            for deal in range(size):
                won = prize[deal] * (values[player, deal] == best[deal])
                squared += won * won
                crossed += won * weights[deal]
            sums[player, _SQUARED] += squared
            sums[player, _CROSSED] += crossed
    return sums
