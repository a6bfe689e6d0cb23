"""Textures in five-card draw. The field is a seeded sample of hands, each with one draw and the hand that it made."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.bots.pro.buckets.matchups import BUCKETS
from sidepot.bots.pro.buckets.texture import Flags, Grouping, Numbers, TextureBuckets, sorted_keys, texture_from
from sidepot.cards.evaluators.batch import evaluate_many
from sidepot.cards.hand_classes.five_card_draw import read_fives
from sidepot.cards.holdings import Holdings, Weights
from sidepot.cards.value import ONE_PAIR, TRIPS

_FIELD = 16_384
_ODD_DRAWS = 0.12  # of the field throws away any number of cards, whatever it holds
NATURAL_PAT = 0.0076  # the share of hands that are dealt a straight or better


class _Field(NamedTuple):
    dealt: Holdings
    final: Holdings
    drawn: Numbers
    odd: Flags


def draw_odds(holdings: Holdings) -> tuple[NDArray[np.int64], NDArray[np.int64], Weights]:
    """A sound discard, a disguised one that keeps the best kicker too, and the odds of the disguise."""
    hands = read_fives(holdings, 0)
    disguise = np.select([hands.drawing, hands.category == ONE_PAIR, hands.category == TRIPS], [0, 0.1, 0.4], 0)
    return hands.discards, hands.discards & (hands.discards - 1), disguise


def after_drawing(cards: int, bluffing_pat: float) -> Weights:
    """How well each hand of the field fits a player who drew so many, and stands pat on nothing so often."""
    field = _field()
    odd = 0.15 if cards else bluffing_pat / (_ODD_DRAWS / 6) / max(1 - bluffing_pat, 0.02)
    return np.asarray((field.drawn == cards) * np.where(field.odd, odd, 1.0))


@cache
def draw_texture(street: int) -> TextureBuckets:
    field = _field()
    ladder = np.sort(evaluate_many(field.final if street else field.dealt))

    def power(holdings: Holdings) -> tuple[Weights, Numbers]:
        beats = np.searchsorted(ladder, evaluate_many(holdings)) / _FIELD
        drawing = np.zeros(len(holdings), bool) if street else read_fives(holdings, 0).drawing
        return np.where(drawing, 0.55 + beats / 20, beats), drawing.astype(np.intp)

    own = power(field.final if street else field.dealt)
    grouping = Grouping(*own, (BUCKETS,) if street else (BUCKETS - 1, 1), taper=1.7)
    # Before the draw, hands are valued by what a sound draw makes of them.
    keys = sorted_keys(evaluate_many(field.final)[None], (~field.odd | bool(street))[None])
    return texture_from(
        keys,
        grouping.buckets(*own),
        np.ones(_FIELD, bool),
        grouping.kinds == 1,
        lambda holdings: grouping.buckets(*power(holdings)),
    )


@cache
def _field() -> _Field:
    random = np.random.default_rng(0)
    cards = random.permuted(np.tile(np.arange(52, dtype=np.uint8), (_FIELD, 1)), axis=1)
    dealt = np.take_along_axis(cards[:, :5], np.argsort(-(cards[:, :5] % 13 * 4 + cards[:, :5] // 13).astype(int)), 1)
    sound, disguised, disguise = draw_odds(dealt)
    thrown = np.where(random.random(_FIELD) < disguise, disguised, sound)[:, None] >> np.arange(5) & 1
    odd = random.random(_FIELD) < _ODD_DRAWS
    # An odd draw throws the spare cards first, from the lowest up.
    spare_first = np.argsort(np.argsort(-(10 * thrown + np.arange(5))))
    thrown = np.where(odd[:, None], spare_first < random.integers(6, size=(_FIELD, 1)), thrown)
    return _Field(dealt, np.where(thrown, cards[:, 5:10], dealt), thrown.sum(axis=1), odd)
