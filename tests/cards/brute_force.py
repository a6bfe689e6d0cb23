"""Equity by the plainest means: every deal and every board, scored by phevaluator."""

from functools import cache
from itertools import combinations, product
from math import prod

import numpy as np
import phevaluator

from sidepot import HOLDINGS, Range


@cache
def value(cards):
    return -phevaluator.evaluate_cards(*(card % 13 * 4 + card // 13 for card in cards))


def holdings_of(hands):
    return [(tuple(cards), weight) for cards, weight in zip(HOLDINGS.tolist(), hands.weights, strict=True) if weight]


def brute_equity(ranges, board, dead=(), to_come=None):
    """Rows of share, win and tie, with a column for each player. None where no deal is possible."""
    totals = np.zeros((3, len(ranges)))
    for deal in product(*map(holdings_of, ranges)):
        out = [*board, *dead, *(card for cards, _ in deal for card in cards)]
        if len(set(out)) == len(out):
            deck, weight = [card for card in range(52) if card not in out], prod(weight for _, weight in deal)
            for ending in combinations(deck, 5 - len(board) if to_come is None else to_come):
                values = [value((*cards, *board, *ending)) for cards, _ in deal]
                winners = [player for player, own in enumerate(values) if own == max(values)]
                for player in winners:
                    totals[0, player] += weight / len(winners)
                    totals[1 if len(winners) == 1 else 2, player] += weight
    return totals / totals[0].sum() if totals.any() else None


def random_range(random, cards, size):
    """Drawn from few cards, so that ranges block and tie each other."""
    among = np.flatnonzero(np.isin(HOLDINGS, cards).all(axis=1)).tolist()
    weights = np.zeros(len(HOLDINGS))
    weights[random.sample(among, size)] = [random.choice([1, 1, random.random()]) for _ in range(size)]
    return Range(weights)


def only(holding):
    return Range(np.arange(len(HOLDINGS)) == holding)
