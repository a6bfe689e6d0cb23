"""Showdowns in bulk, by a game's own ranking: hands' values, and the shares of a pot that follow from them.

Hands and boards are masks. A hand that clashes with its board gets a value that means nothing.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import BITS, DECK, Cards
from sidepot.cards.evaluators.omaha import score_omaha
from sidepot.cards.evaluators.vector import WIDTH, score_masks
from sidepot.cards.holdings import Masks, Weights
from sidepot.cards.ranking import FiveInHand, Ranking, TwoAndThree
from sidepot.kernels.jit import inline, kernel

HandValues: TypeAlias = NDArray[np.int32]  # higher wins
_Counts: TypeAlias = NDArray[np.int32]

BLOCKED = -1  # in place of a result, where a runout uses one of the rival's cards
_BEST_FIVE = (Ranking, FiveInHand)  # exactly these: a subclass may rank its own way


def showdown_values(ranking: Ranking, holes: Masks, boards: Masks | int, size: int) -> HandValues:
    """The two arrays are broadcast together. `size` is the number of cards in a hand and its board."""
    shape = np.broadcast_shapes(holes.shape, np.shape(boards))
    count = int(np.prod(shape))
    values = np.empty(count + 2 * WIDTH - count % WIDTH, np.int32)
    first = np.zeros(len(values), np.int64)
    if type(ranking) in _BEST_FIVE:
        np.bitwise_or(holes, boards, out=first[:count].reshape(shape))
        score_masks(first, 0, size, True, values)
    elif type(ranking) is TwoAndThree:
        second = np.zeros(len(values), np.int64)
        first[:count].reshape(shape)[...] = holes
        second[:count].reshape(shape)[...] = boards
        score_omaha(first, second, 0, True, values)
    else:  # a ranking with no vector evaluator is slow, but right
        pairs = np.broadcast(holes, boards)
        values[:count] = [ranking.score(_cards(hole), _cards(board)) for hole, board in pairs]
    return values[:count].reshape(shape)


def showdown_table(ranking: Ranking, holes: Masks, boards: Masks, size: int) -> HandValues:
    """Every hand on every board, with a row for each board."""
    if type(ranking) in _BEST_FIVE:
        return _best_five_table(holes, boards, size)
    return showdown_values(ranking, holes, boards[:, None], size)


def hand_on_boards(ranking: Ranking, hole: int, boards: Masks, size: int) -> HandValues:
    """One hand on each board, at little cost for a call."""
    if type(ranking) is not TwoAndThree or len(boards) % WIDTH:
        return showdown_values(ranking, np.array(hole), boards, size)
    values = np.empty(len(boards), np.int32)  # a kernel is slow to hand back an array of its own
    _omaha_on_boards(hole, boards, values)
    return values


def pot_share(own: HandValues, rivals: HandValues) -> Weights:
    """One hand's share of a pot, against the hands along the first axis of `rivals`."""
    best = rivals.max(axis=0)
    return np.asarray((own > best) + (own == best) / (1 + (rivals == best).sum(axis=0)))


@kernel
def pot_shares(values: HandValues, live: int) -> NDArray[np.float64]:
    """Every seat's share of a pot among the `live` seats (a bit for each). Both arrays are by seat and deal."""
    seats, deals = values.shape
    best, winners, won = np.zeros(deals, np.int32), np.zeros(deals), np.zeros((seats, deals))
    for seat in range(seats):
        if live >> seat & 1:
            for deal in range(deals):
                best[deal] = max(best[deal], values[seat, deal])
    for seat in range(seats):
        if live >> seat & 1:
            for deal in range(deals):
                won[seat, deal] = values[seat, deal] == best[deal]
                winners[deal] += won[seat, deal]
    return won / winners


@kernel
def heads_up_results(
    own: HandValues, rivals: HandValues, runouts: Masks, taken: Masks
) -> tuple[NDArray[np.int8], Weights]:
    """One hand against each of many: its halves of the pot by runout and rival, and its mean share against each.

    `rivals` has a row for each runout, or one for all. `taken` has the cards that each rival keeps from the runouts.
    """
    halves = np.empty((len(runouts), len(taken)), np.int8)
    won, met = np.zeros(len(taken), np.int32), np.zeros(len(taken), np.int32)
    for runout in range(len(runouts)):
        theirs = rivals[runout if len(rivals) > 1 else 0]
        mine, cards = own[runout], runouts[runout]
        for row in range(len(taken)):
            possible, points = _showdown(mine, theirs[row], taken[row] & cards)
            halves[runout, row] = points + (1 - possible) * BLOCKED
            won[row] += points
            met[row] += possible
    return halves, _mean_shares(won, met)


@kernel
def holdem_shares(own: int, boards: Masks, holdings: Masks) -> Weights:
    """The mean share of the holding in row `own` against each. Keeping no result by board makes it faster."""
    hands = _padded(holdings)
    values, won, met = np.empty(len(hands), np.int32), np.zeros(len(hands), np.int32), np.zeros(len(hands), np.int32)
    for board in boards:
        score_masks(hands, board, 7, True, values)
        mine = values[own]
        for row in range(len(hands)):
            possible, points = _showdown(mine, values[row], hands[row] & board)
            won[row] += points
            met[row] += possible
    return _mean_shares(won[: len(holdings)], met)


@inline
def _showdown(own: int, rival: int, clash: int) -> tuple[np.int32, np.int32]:
    """1 if it can happen, and the halves of the pot that `own` then takes."""
    possible = np.int32(clash == 0)
    return possible, possible * (np.int32(own > rival) + np.int32(own >= rival))


@kernel
def _mean_shares(won: _Counts, met: _Counts) -> Weights:
    shares = np.empty(len(won))
    for row in range(len(won)):
        shares[row] = won[row] / (2 * max(met[row], 1))
    return shares


@kernel
def _padded(hands: Masks) -> Masks:
    padded = np.zeros(len(hands) + -len(hands) % WIDTH, np.int64)
    for row in range(len(hands)):
        padded[row] = hands[row]
    return padded


@kernel
def _best_five_table(holes: Masks, boards: Masks, size: int) -> HandValues:
    count, padded = len(holes), _padded(holes)
    # Each row's padding spills into the next, which is written after it.
    values = np.empty(len(boards) * count + WIDTH, np.int32)
    for row, board in enumerate(boards):
        score_masks(padded, board, size, True, values[row * count :])
    return values[: len(boards) * count].reshape(len(boards), count)


@kernel
def _omaha_on_boards(hole: int, boards: Masks, values: HandValues) -> None:
    score_omaha(np.full(WIDTH, hole), boards, 0, True, values)


def _cards(mask: int) -> Cards:
    return tuple(card for card in DECK if mask & BITS[card])
