"""The ten classes of hand, from no pair to royal flush: their priors, and how likely each card is in each."""

import csv
from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import parse_cards
from sidepot.cards.evaluators.batch import evaluate_many
from sidepot.cards.value import CATEGORIES, score

NAMES = (*CATEGORIES, "royal flush")
TABLE = Path(__file__).with_name("card_counts.csv")  # `scripts/learn-likelihoods` writes it

_HANDS = np.array([1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 36, 4])
PRIORS = _HANDS / _HANDS.sum()
UTILITIES = 1 / PRIORS

_ROYAL = score(parse_cards("AsKsQsJsTs"))
_FIVES = np.array([*combinations(range(7), 5)])
_BATCH = 50_000  # deals


def class_of(values: NDArray[np.int32]) -> NDArray[np.intp]:
    return np.asarray((values >> 26) + (values == _ROYAL), np.intp)


def count_cards(deals: int, seed: int) -> NDArray[np.int64]:
    """By card and class, how often a card is used, over every five of each deal of seven."""
    random, counts = np.random.default_rng(seed), np.zeros(52 * len(NAMES), np.int64)
    for done in range(0, deals, _BATCH):
        decks = np.tile(np.arange(52, dtype=np.uint8), (min(_BATCH, deals - done), 1))
        fives = random.permuted(decks, axis=1)[:, _FIVES].reshape(-1, 5)
        cells = fives.astype(np.intp) * len(NAMES) + class_of(evaluate_many(fives))[:, None]
        counts += np.bincount(cells.ravel(), minlength=len(counts))
    return counts.reshape(52, -1)


@cache
def likelihoods() -> NDArray[np.float64]:
    """p(card | class), by card and class. One is added to every count, so that no card rules a class out."""
    _, *rows = csv.reader(TABLE.read_text("utf-8").splitlines())
    smoothed = np.array([counts for _, *counts in rows], np.float64) + 1
    return np.asarray(smoothed / smoothed.sum(axis=0))
