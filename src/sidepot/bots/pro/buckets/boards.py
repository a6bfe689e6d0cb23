"""Textures in hold'em and Omaha. The cards to come are a fixed sample, seeded by the board."""

from functools import cache, lru_cache
from itertools import combinations

import numpy as np

from sidepot.bots.pro.buckets.matchups import BUCKETS, SHIFT, Keys, strength_moments
from sidepot.bots.pro.buckets.texture import Grouping, Numbers, TextureBuckets, sorted_keys, texture_from
from sidepot.cards.evaluators.vector import BIT
from sidepot.cards.holdings import (
    HIGH_RANK,
    HOLDINGS,
    INDEX,
    LOW_RANK,
    MASKS,
    SUITED,
    Holdings,
    Masks,
    Weights,
    index_of,
)
from sidepot.cards.ranking import Ranking
from sidepot.cards.showdown import showdown_table
from sidepot.cards.starting_hands import starting_equity
from sidepot.rules import Game

_OMAHA_FIELD = 1024
_WHOLE_BOARDS = {2: 1500, 4: 256}  # dealt before the flop, by the number of hole cards
_SWINGY = 0.25  # a hand whose final strength has a larger standard deviation is a draw
_PAIRS = np.array(list(combinations(range(4), 2)))


def starting_texture(game: Game) -> TextureBuckets:
    return _starting_texture(game.ranking, game.hole_cards, 0)


def board_texture(game: Game, board: int) -> TextureBuckets:
    """`board` is a mask."""
    return _board_texture(game.ranking, game.hole_cards, board)


def _texture(ranking: Ranking, hole_cards: int, board: int) -> TextureBuckets:
    field = _field(hole_cards)
    runouts = _runouts(board, _WHOLE_BOARDS[hole_cards])
    masks = _masks(field)
    possible = (masks & board) == 0
    values = showdown_table(ranking, masks, runouts | board, hole_cards + 5)
    keys = sorted_keys(values, ((runouts[:, None] & masks) == 0) & possible)
    if board:
        power, kinds = _power(strength_moments(keys))
        grouping = Grouping(power[possible], kinds[possible], (BUCKETS,) if len(runouts) == 1 else (34, 14))
    else:
        power, kinds = _starting(field)
        grouping = Grouping(power, kinds, (12, 12, 9, 8, 7) if hole_cards == 2 else (BUCKETS,), taper=1.6)
    buckets = grouping.buckets(power, kinds)
    rivals = _rivals(keys) if hole_cards == 4 and board else keys[:0].copy()

    def locate(holdings: Holdings) -> Numbers:
        if hole_cards == 2:
            return buckets[index_of(holdings)]
        if not board:
            return grouping.buckets(*_starting(holdings))
        return grouping.buckets(*_among(ranking, rivals, _masks(holdings), runouts, board))

    return texture_from(keys, buckets, possible, (grouping.kinds == 1) & bool(board), locate)


_starting_texture = cache(_texture)
_board_texture = lru_cache(maxsize=128)(_texture)


@cache
def _field(hole_cards: int) -> Holdings:
    if hole_cards == 2:
        return HOLDINGS
    return np.random.default_rng(0).random((_OMAHA_FIELD, 52)).argsort(axis=1)[:, :4].astype(np.uint8)


def _masks(holdings: Holdings) -> Masks:
    return MASKS if holdings is HOLDINGS else np.bitwise_or.reduce(BIT[holdings], axis=1)


def _runouts(board: int, whole_boards: int) -> Masks:
    """From the flop, every unseen card comes once on the turn and once on the river."""
    random, unseen = np.random.default_rng(board), BIT[(BIT & board) == 0]
    if not board:
        return np.asarray(random.permuted(np.tile(unseen, (whole_boards, 1)), axis=1)[:, :5].sum(axis=1))
    if board.bit_count() == 3:
        turns = random.permutation(unseen)
        return np.asarray(turns | np.roll(turns, 1))
    return unseen if board.bit_count() == 4 else np.zeros(1, np.int64)


def _power(moments: Weights) -> tuple[Weights, Numbers]:
    """The mean cube of final strength, which favours hands that can become the best. And 1 for a draw."""
    _, mean, square, cube = moments.T / np.maximum(moments[:, 0], 1)
    return cube, (square - mean**2 > _SWINGY**2).astype(np.intp)


def _rivals(keys: Keys) -> Keys:
    """Every runout's hand values in one sorted row, each under its runout's number."""
    offsets = np.arange(len(keys))[:, None] << 32
    return np.asarray(((keys >> SHIFT) + offsets)[keys >= 0])


def _among(ranking: Ranking, rivals: Keys, masks: Masks, runouts: Masks, board: int) -> tuple[Weights, Numbers]:
    """`_power` for Omaha hands from outside the field."""
    offsets = np.arange(len(runouts) + 1)[:, None] << 32
    values = showdown_table(ranking, masks, runouts | board, 4 + 5) + offsets[:-1]
    starts = np.searchsorted(rivals, offsets)
    place = (np.searchsorted(rivals, values) + np.searchsorted(rivals, values, side="right")) / 2
    dealt = (runouts[:, None] & masks) == 0
    beats = (place - starts[:-1]) / np.diff(starts, axis=0) * dealt
    return _power(np.stack([dealt, beats, beats**2, beats**3], axis=2).sum(axis=0))


def _starting(holdings: Holdings) -> tuple[Weights, Numbers]:
    """Before the flop, hold'em hands are offsuit, suited, pairs, offsuit aces or suited aces.

    An Omaha hand is as good as the two-card hands in it.
    """
    if holdings.shape[1] == 2:
        kinds = np.select([HIGH_RANK == LOW_RANK, HIGH_RANK == 12], [2, 3 + SUITED], SUITED)
        return _playability()[index_of(holdings)], kinds[index_of(holdings)]
    pairs = np.sort(_playability()[INDEX[holdings[:, _PAIRS[:, 0]], holdings[:, _PAIRS[:, 1]]]], axis=1)
    ranks = np.sort(holdings % 13, axis=1)
    trips = (ranks[:, 0] == ranks[:, 2]) | (ranks[:, 1] == ranks[:, 3])
    power = pairs @ np.array([0.06, 0.08, 0.12, 0.16, 0.22, 0.36])
    return np.where(trips, 0.65 * power, power), np.zeros(len(holdings), np.intp)


@cache
def _playability() -> Weights:
    """Equity in a crowded pot, and a little for the pairs and suited hands that win big ones."""
    return np.asarray(
        (starting_equity(5) + 0.25 * starting_equity(1)) + 0.045 * (HIGH_RANK == LOW_RANK) + 0.02 * SUITED
    )
