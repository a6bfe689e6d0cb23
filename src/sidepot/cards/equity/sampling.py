"""Equity from random deals, a block of them at a time.

Ranges are drawn independently and a deal with a collision is thrown away whole, so no seat is favoured. Where nearly
all would be thrown away, seats draw in turn from what is left, and the deal is weighted by how much that was.
Random hands and the board are then dealt in vector lanes, without rejection.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import mask_of
from sidepot.cards.draws import count_bits
from sidepot.cards.equity.spot import Packed, Seat, Spot, pack
from sidepot.cards.equity.tally import SHARE, Totals, tally
from sidepot.cards.evaluator import score_masks
from sidepot.cards.holdings import Masks, Weights
from sidepot.cards.jit import inline, kernel
from sidepot.cards.lanes import Lanes, Memory, vectorised
from sidepot.cards.threads import run_tasks
from sidepot.errors import IllegalError

BLOCK = 256  # deals
STREAMS = 8
_TASK = 2**16  # deals for each seed
_SQUARED, _CROSSED = 3, 4  # further columns of the totals, for the variance

Bytes = NDArray[np.uint8]
Alias = tuple[Weights, NDArray[np.int64]]


def sample(
    spot: Spot, trials: int, in_turn: bool, seed: int | None, threads: int
) -> tuple[Totals, NDArray[np.float64]]:
    """The totals, and each player's standard error."""
    # Named hands, then ranges from narrow to wide, then random hands.
    order = sorted(
        range(len(spot.seats)),
        key=lambda seat: (spot.seats[seat].random, not spot.seats[seat].cards, len(spot.seats[seat].masks)),
    )
    seats = [spot.seats[seat] for seat in order]
    ranges = ranged(seats)
    packed, named = pack(ranges), np.array([seat.masks[0] for seat in seats if seat.cards], np.int64)
    known = np.array(spot.board + spot.dead + tuple(card for seat in seats for card in seat.cards), np.uint8)
    alias, entropy = _alias_table(packed[1], packed[2]), np.random.SeedSequence(seed).entropy
    step = max(_TASK // (16 if in_turn else 1), trials // 4096)

    def work(start: int) -> NDArray[np.float64]:
        state = np.random.SeedSequence(entropy, spawn_key=(start,)).generate_state(4 * STREAMS, np.uint64)
        count = min(step, trials - start)
        return _sample(
            state.astype(np.uint64), count, len(seats), named, packed, alias, in_turn, known, mask_of(spot.board)
        )

    sums = np.sum(run_tasks(work, range(0, trials, step), threads), axis=0)[np.argsort(order)]
    if not (weight := sums[:, SHARE].sum()):
        raise IllegalError("these ranges fit together too rarely to sample: ask for more trials, or for exact equity")
    mean = sums[:, SHARE] / weight
    spread = sums[:, _SQUARED] - 2 * mean * sums[:, _CROSSED] + mean**2 * sums[:, _CROSSED].sum()
    return sums[:, :3], np.sqrt(np.maximum(spread, 0)) / weight


def ranged(seats: Sequence[Seat]) -> list[Seat]:
    return [seat for seat in seats if not seat.cards and not seat.random]


@vectorised
def next_random(state: Memory, out: Memory, at: Lanes) -> None:
    """A step of several SFC64 generators side by side. `out` is of 32-bit numbers."""
    a, b, c, counter = (state.load(word * STREAMS, STREAMS) for word in range(4))
    result = a + b + counter
    for word, new in enumerate([b ^ (b >> 11), c + (c << 3), ((c << 24) | (c >> 40)) + result, counter + 1]):
        state.store(word * STREAMS, new)
    out.store(at, result.recut(32))


@inline
def refill(state: NDArray[np.uint64], random: NDArray[np.uint32]) -> None:
    for at in range(0, len(random), 2 * STREAMS):
        next_random(state, random, at)


@vectorised
def _draw_places(random: Memory, left: Lanes, cards: Memory, row: Lanes, at: Lanes) -> None:
    """Places from 0 to `left` - 1, each even to a part in a hundred million: the high word of a 32-bit product."""
    halves = random.load(at, 32).recut(16)
    low, high = (halves.pick(range(half, 64, 2)) for half in (0, 1))
    carry, partial = ((low.resize(32) * left) >> 16).resize(16), high * left
    whole = ((high.resize(32) * left) >> 16).resize(16)
    overflowed = ((partial + carry) ^ 0x8000) < (partial ^ 0x8000)
    cards.store(row * BLOCK + at, whole.unless(overflowed, whole + 1).resize(8))


@vectorised
def _close_gap(cards: Memory, taken: Lanes, row: Lanes) -> None:
    """From a place in the deck to a place in the deck without the taken card."""
    place = cards.load(row * BLOCK, BLOCK)
    cards.store(row * BLOCK, place.unless(place > cards.load(taken * BLOCK, BLOCK), place - 1))


@vectorised
def _open_gap(cards: Memory, taken: Lanes, row: Lanes) -> None:
    """The reverse of `_close_gap`."""
    place = cards.load(row * BLOCK, BLOCK)
    cards.store(row * BLOCK, (place + 1).unless(place < cards.load(taken * BLOCK, BLOCK), place))


@vectorised
def _add_card(cards: Memory, row: Lanes, masks: Memory, at: Lanes) -> None:
    card = cards.load(row * BLOCK + at, 32)
    place = card
    for ace in (12, 25, 38):
        place += card.filled(0).unless(card > ace, 3)
    shift = place.resize(64)
    masks.store(at, masks.load(at, 32) | (shift.filled(1) << shift))


@inline
def deal_rest(state: NDArray[np.uint64], random: NDArray[np.uint32], cards: Bytes, first: int, known: int) -> None:
    """Fills the rows of `cards` after the first `known` with a fair deal of the other cards, a deal to a column.

    Each card is a place in the deck as the rows before left it. The first rows are fixed cards, from high to low.
    """
    for taken in range(known):
        for row in range(max(taken + 1, first), known):
            _close_gap(cards, taken, row)
    for row in range(known, len(cards)):
        refill(state, random)
        for at in range(0, BLOCK, 32):
            _draw_places(random, 52 - row, cards, row, at)
    for taken in range(len(cards) - 2, -1, -1):
        for row in range(max(taken + 1, known), len(cards)):
            _open_gap(cards, taken, row)


@kernel
def _alias_table(weights: Weights, starts: NDArray[np.int64]) -> Alias:
    """Walker's method: each holding keeps this share of its draws, and passes the rest to another."""
    keeps, others = np.ones(len(weights)), np.arange(len(weights))
    for seat in range(len(starts) - 1):
        own = range(starts[seat], starts[seat + 1])
        scale = len(own) / weights[own.start : own.stop].sum()
        for row in own:
            keeps[row] = weights[row] * scale
        short, long = [row for row in own if keeps[row] < 1], [row for row in own if keeps[row] >= 1]
        while len(short) and len(long):
            row = short.pop()
            others[row] = long[-1]
            keeps[long[-1]] -= 1 - keeps[row]
            if keeps[long[-1]] < 1:
                short.append(long.pop())
    return keeps, others


@inline
def _draw_at_once(random: NDArray[np.uint32], packed: Packed, alias: Alias, held: Masks, deal: int) -> bool:
    (masks, _, starts), (keeps, others), used, clash = packed, alias, 0, 0
    for seat in range(len(starts) - 1):
        scaled = np.int64(random[seat]) * (starts[seat + 1] - starts[seat])
        row = starts[seat] + (scaled >> 32)
        mask = masks[row if (scaled & 0xFFFFFFFF) < keeps[row] * 2.0**32 else others[row]]
        held[seat, deal], clash, used = mask, clash | used & mask, used | mask
    return not clash


@inline
def _draw_in_turn(random: NDArray[np.uint32], packed: Packed, held: Masks, deal: int) -> float:
    """Returns the deal's weight, which is 0 where a seat was left with nothing."""
    (all_masks, all_weights, starts), used, weight = packed, 0, 1.0
    for seat in range(len(starts) - 1):
        masks, weights = all_masks[starts[seat] : starts[seat + 1]], all_weights[starts[seat] : starts[seat + 1]]
        left, drawn = 0.0, 0
        for row in range(len(masks)):
            left += weights[row] * (masks[row] & used == 0)
        target = left * random[seat] / 2.0**32
        for row in range(len(masks)):
            free = masks[row] & used == 0
            drawn, target = masks[row] if free else drawn, target - weights[row] * free
            if target < 0:
                break
        held[seat, deal], used, weight = drawn, used | drawn, weight * left
    return weight


@inline
def _lowest_card(mask: int) -> int:
    place = count_bits((mask & -mask) - 1)
    return place - 3 * (place >> 4)


@kernel
def _sample(
    state: NDArray[np.uint64],
    trials: int,
    players: int,
    named: Masks,
    packed: Packed,
    alias: Alias,
    in_turn: bool,
    fixed: Bytes,
    board: int,
) -> NDArray[np.float64]:
    ranges, to_come = len(packed[2]) - 1, 5 - count_bits(board)
    known, randoms = len(fixed) + 2 * ranges, players - len(named) - ranges
    cards = np.zeros((known + to_come + 2 * randoms, BLOCK), np.uint8)
    row = 0
    for card in range(51, -1, -1):
        for other in fixed:
            if card == other:
                cards[row] = card
                row += 1
    random, spent = np.empty(BLOCK, np.uint32), BLOCK
    held, boards, weights = np.zeros((ranges, BLOCK), np.int64), np.empty(BLOCK, np.int64), np.ones(BLOCK)
    hand, values, rows = np.empty(BLOCK, np.int64), np.empty((players, BLOCK), np.int32), np.arange(players)
    sums, best, prize = np.zeros((players, 5)), np.empty(2 * BLOCK, np.int32), np.empty(BLOCK)

    for start in range(0, trials, BLOCK):
        deal, spent = 0 if ranges else BLOCK, BLOCK
        while deal < BLOCK:
            if spent + ranges > BLOCK:
                refill(state, random)
                spent = 0
            if in_turn:
                weights[deal] = _draw_in_turn(random[spent:], packed, held, deal)
                deal += 1
            else:
                deal += _draw_at_once(random[spent:], packed, alias, held, deal)
            spent += ranges
        for seat in range(ranges):
            for deal in range(BLOCK):
                cards[len(fixed) + 2 * seat, deal] = _lowest_card(held[seat, deal])
                cards[len(fixed) + 2 * seat + 1, deal] = _lowest_card(held[seat, deal] & held[seat, deal] - 1)
        deal_rest(state, random, cards, len(fixed), known)

        boards[:] = board
        _add_cards(cards, known, to_come, boards)
        for player in range(players):
            if player < len(named):
                score_masks(boards, named[player], 7, True, values[player])
                continue
            seat = player - len(named)
            for deal in range(BLOCK):
                hand[deal] = boards[deal] | held[seat, deal] if seat < ranges else boards[deal]
            if seat >= ranges:
                _add_cards(cards, known + to_come + 2 * (seat - ranges), 2, hand)
            score_masks(hand, 0, 7, True, values[player])

        size = min(BLOCK, trials - start)
        tally(values, rows, weights[:size], 1.0, best, prize, sums)
        for player in range(players):
            squared = crossed = 0.0
            for deal in range(size):
                won = prize[deal] * (values[player, deal] == best[deal])
                squared, crossed = squared + won * won, crossed + won * weights[deal]
            sums[player, _SQUARED] += squared
            sums[player, _CROSSED] += crossed
    return sums


@inline
def _add_cards(cards: Bytes, first: int, count: int, masks: Masks) -> None:
    for row in range(first, first + count):
        for at in range(0, BLOCK, 32):
            _add_card(cards, row, masks, at)
