"""What a hand is worth on a board, as a person sees it: a Strength, and outs to a straight or a flush."""

from functools import lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from sidepot.bots.low_stakes.starting_ranks import two_card_parts
from sidepot.bots.low_stakes.strength import Strength
from sidepot.cards.card import Cards, mask_of
from sidepot.cards.hand_classes.made_hands import read_hands
from sidepot.cards.hand_classes.percentiles import percentiles
from sidepot.cards.hand_classes.tiers import Tier
from sidepot.cards.holdings import HIGH_RANK, HOLDINGS, LOW_RANK, MASKS, SUITED, Holdings, index_of
from sidepot.cards.ranking import ANY_FIVE
from sidepot.cards.showdown import showdown_table

Counts = NDArray[np.int64]

# The share of all two-card holdings that a hand must beat, for each Strength above air.
_HOLDEM_MARKS = np.array([0.3, 0.35, 0.5, 0.7, 0.9, 0.965])
_OMAHA_MARKS = np.array([0.62, 0.75, 0.85, 0.93, 0.972, 0.988])
_TOP_KICKER = 0.94
# By Tier. Nobody is proud of a low pair, however few hands beat it.
_AT_MOST = np.array([Strength.HIGH_CARDS, *range(Strength.LOW_PAIR, Strength.MONSTER + 1)])

_STRAIGHTS = [{(low + step) % 13 for step in range(5)} for low in range(-1, 9)]
_RANKS_IN = np.array([ranks.bit_count() for ranks in range(1 << 13)])
_KING = 11


def read(holdings: Holdings, board: Cards) -> tuple[Counts, Counts]:
    """For hold'em or Omaha."""
    if holdings.shape[1] == 2:
        strengths, outs = _holdem(board)
        index = index_of(holdings)
        return strengths[index], outs[index]
    strengths, straight_ranks, flush_outs = _omaha(board)
    parts = two_card_parts(holdings)
    straight_outs = 3.4 * _RANKS_IN[np.bitwise_or.reduce(straight_ranks[parts], axis=1)]  # it holds some itself
    outs = (straight_outs + flush_outs[parts].max(axis=1)) * (0.5 if _spoils_draws(board) else 1)
    return strengths[parts].max(axis=1), outs.astype(np.int64)


@lru_cache(maxsize=64)
def _holdem(board: Cards) -> tuple[Counts, Counts]:
    tiers, outs = read_hands(HOLDINGS, board)
    places, beats = percentiles(mask_of(board), len(board))
    share = beats[places]
    most = _AT_MOST[tiers] + ((tiers == Tier.TOP_PAIR) & (share >= _TOP_KICKER))
    overcards = max(card % 13 for card in board) < LOW_RANK
    most[(tiers == Tier.NOTHING) & ~overcards & (HIGH_RANK <= _KING)] = Strength.AIR
    strengths = np.minimum(np.searchsorted(_HOLDEM_MARKS, share, side="right"), most)
    strengths[places == len(beats) - 1] = Strength.MONSTER  # the nuts, even where the board plays
    return strengths, outs


@lru_cache(maxsize=64)
def _omaha(board: Cards) -> tuple[Counts, Counts, Counts]:
    """For each two cards: their Strength, the ranks that give them a straight, and their outs to a flush."""
    threes = np.array([mask_of(three) for three in combinations(board, 3)])
    values = showdown_table(ANY_FIVE, MASKS, threes, 5).max(axis=0)
    possible = MASKS & mask_of(board) == 0
    field = np.sort(values[possible])
    share = (np.searchsorted(field, values) + np.searchsorted(field, values, side="right")) / (2 * len(field))
    strengths = np.searchsorted(_OMAHA_MARKS, share, side="right")
    strengths[values == field[-1]] = Strength.MONSTER
    to_come = possible & (len(board) < 5)
    return strengths * possible, _straight_ranks(board) * to_come, _flush_outs(board) * to_come


def _straight_ranks(board: Cards) -> Counts:
    shown, wanted = {card % 13 for card in board}, np.zeros((13, 13), np.int64)
    for straight in _STRAIGHTS:
        for low, high in combinations(sorted(straight), 2):
            if len(missing := straight - shown - {low, high}) == 1:
                wanted[high, low] |= 1 << missing.pop()
    return np.asarray(wanted[HIGH_RANK, LOW_RANK])


def _flush_outs(board: Cards) -> Counts:
    """A low flush often loses in Omaha, so its draw counts for less."""
    drawing = SUITED & (_suit_lengths(board)[HOLDINGS[:, 0] // 13] == 2)
    return np.asarray(drawing * np.where(HIGH_RANK >= _KING, 9, 6))


def _spoils_draws(board: Cards) -> bool:
    """A full house or a flush may be out already."""
    return len({card % 13 for card in board}) < len(board) or bool(_suit_lengths(board).max() > 2)


def _suit_lengths(board: Cards) -> Counts:
    return np.bincount([card // 13 for card in board], minlength=4)
