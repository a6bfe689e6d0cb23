"""The sense of strength that the Bayesian players share, for all 1,326 holdings on a board."""

from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from sidepot.bots.bayesian.classes import NAMES, PRIORS, UTILITIES, class_of, likelihoods
from sidepot.cards.card import Cards, mask_of
from sidepot.cards.evaluators.batch import evaluate_many
from sidepot.cards.evaluators.vector import PADDED_MASKS, score_masks
from sidepot.cards.holdings import HOLDINGS, MASKS, Weights
from sidepot.cards.starting_hands import starting_equity
from sidepot.cards.value import score

PUBLISHED_CUTS = (200, 500, 2_000, 10_000)  # strengths
PERCENTILE_CUTS = np.array([0.4, 0.65, 0.85, 0.95])

_MOST_FOR_RANK = 10
_BETTER = np.triu(np.ones((len(NAMES), len(NAMES))), 1)


def rows(board: Cards, published: bool = False) -> NDArray[np.uint8]:
    """Each holding's row in a table of odds, from 0 for the weakest to 4."""
    if published:
        cuts, measure = np.array(PUBLISHED_CUTS), strength(board)
    else:
        measure = strength(board) if board else starting_equity()
        ranked = np.sort(measure[(MASKS & mask_of(board)) == 0])
        cuts = ranked[(PERCENTILE_CUTS * len(ranked)).astype(int)]
    return np.asarray((measure >= cuts[:, None]).sum(axis=0, dtype=np.uint8))


def strength(board: Cards) -> Weights:
    """The utility of the hand made, and the expected utility of better classes. Meaningless for cards on the board."""
    values, worth, classes = _made_hands()
    place = np.searchsorted(values[:-1], _values(board))
    of_board, of_holding = likelihoods()[list(board)].prod(axis=0), _holding_likelihoods()
    # p(w | x) U(w) is p(x | w) / p(x): the prior cancels.
    hope = np.einsum("hw,hw->h", of_holding, (_BETTER * of_board).take(classes.take(place), axis=0))
    return np.asarray(worth.take(place) + hope / (of_holding @ (of_board * PRIORS)))


def _values(board: Cards) -> NDArray[np.int32]:
    if not board:
        return np.array([score(holding) for holding in HOLDINGS.tolist()], np.int32)
    values = np.empty(len(PADDED_MASKS), np.int32)
    score_masks(PADDED_MASKS, mask_of(board), len(board) + 2, True, values)
    return values[: len(MASKS)]


@cache
def _holding_likelihoods() -> NDArray[np.float64]:
    return np.asarray(likelihoods()[HOLDINGS].prod(axis=1))


@cache
def _made_hands() -> tuple[NDArray[np.int32], NDArray[np.float64], NDArray[np.intp]]:
    """The 7,462 values of five cards in order, with the worth and class of each.

    Worth rises evenly through a class from its utility, by little, and never as far as the next class's.
    """
    ranks = np.array([five for five in combinations_with_replacement(range(13), 5) if five[0] != five[4]])
    unsuited, flushes = ranks + 13 * (np.arange(5) % 4), np.array([*combinations(range(13), 5)])
    values = np.unique(evaluate_many(np.concatenate([unsuited, flushes])))
    classes = class_of(values)
    within = (np.arange(len(values)) - np.searchsorted(classes, classes)) / np.bincount(classes)[classes]
    room = np.minimum(np.diff(UTILITIES, append=np.inf), _MOST_FOR_RANK)
    return values, UTILITIES[classes] + within * room[classes], classes
