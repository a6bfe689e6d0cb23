"""A range: holdings with weights. All of them in hold'em, and a seeded sample in Omaha and draw."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from sidepot.cards.evaluators.vector import BIT
from sidepot.cards.holdings import HOLDINGS, MASKS, Holdings, Masks, Weights, index_of
from sidepot.rules import Action

Numbers: TypeAlias = NDArray[np.intp]
Odds: TypeAlias = dict[Action, Weights]  # of each action that some holding takes, with each holding


def masks_of(cards: Holdings) -> Masks:
    return np.asarray(BIT[cards].sum(axis=1))


def unseen_cards(seen: int) -> Holdings:
    return np.flatnonzero((BIT[:52] & seen) == 0).astype(np.uint8)


def dealt(seen: int, rows: int, cards: int, random: Generator) -> Holdings:
    """Rows of distinct cards from the rest of the deck."""
    deck = unseen_cards(seen)
    return np.asarray(deck[random.random((rows, len(deck)), np.float32).argsort(axis=1)[:, :cards]])


def high_to_low(cards: Holdings) -> Holdings:
    order = np.sort(cards % 13 * 4 + cards // 13, axis=1)[:, ::-1]
    return np.asarray(order % 4 * 13 + order // 4, np.uint8)


@dataclass(eq=False)
class HoldingRows:
    """Holdings, which every range in a search from them shares."""

    cards: Holdings
    taken: Masks  # the cards that each keeps from everyone else: in draw, its discards and replacements too
    final: Masks  # what it shows down. Before a draw, that is a forecast
    spare: Holdings | None = None  # before a draw: the next five cards that it would be dealt
    rolls: Weights | None = None  # and a number from 0 to 1, which settles a mixed choice of discards
    # In a sample, later choices are made on these rows and scored on the others, so that they can't fit the sample.
    guides: NDArray[np.bool_] | None = None

    @classmethod
    def of(cls, cards: Holdings) -> "HoldingRows":
        masks = masks_of(cards)
        return cls(cards, masks, masks)

    @classmethod
    def every(cls, seen: int) -> "HoldingRows":
        return cls(HOLDINGS, MASKS, MASKS).only(np.flatnonzero((MASKS & seen) == 0))

    def only(self, rows: Numbers) -> "HoldingRows":
        return HoldingRows(*(None if column is None else column[rows] for column in vars(self).values()))  # type: ignore[arg-type]


@dataclass(eq=False)
class WeightedRange:
    rows: HoldingRows = field(repr=False)
    weights: Weights  # on no particular scale

    @classmethod
    def even(cls, rows: HoldingRows) -> "WeightedRange":
        return cls(rows, np.ones(len(rows.cards)))

    @cached_property
    def held(self) -> Numbers:
        return np.flatnonzero(self.weights)

    @cached_property
    def unblocked(self) -> Weights:
        """In hold'em, for each of the 1,326 holdings: the chance that this range holds neither of its cards."""
        weights = np.bincount(index_of(self.rows.cards), self.weights / self.weights.sum(), len(HOLDINGS))
        by_card = np.bincount(HOLDINGS.ravel(), weights.repeat(2), 52)
        return np.asarray(1 - by_card[HOLDINGS[:, 0]] - by_card[HOLDINGS[:, 1]] + weights)

    @property
    def effective(self) -> float:
        """The effective sample size: how many equal rows would be as good."""
        return float(self.weights.sum() ** 2 / (self.weights**2).sum())

    def times(self, odds: Weights) -> "WeightedRange":
        """`odds` are for the rows that are held."""
        return WeightedRange(self.rows, self.weights * self.spread(odds))

    def spread(self, odds: Weights) -> Weights:
        """From numbers for the rows that are held, to numbers for all the rows."""
        whole = np.zeros(len(self.weights))
        whole[self.held] = odds
        return whole

    def without(self, cards: int) -> "WeightedRange":
        """With no weight on the rows that need one of the cards in this mask."""
        return WeightedRange(self.rows, np.where(self.rows.taken & cards, 0.0, self.weights))

    def packed(self) -> "WeightedRange":
        """Without the rows that have no weight."""
        return WeightedRange(self.rows.only(self.held), self.weights[self.held])

    def thinned(self, most: int, random: Generator) -> "WeightedRange":
        """At most so many rows, with the same weights on average."""
        return WeightedRange(self.rows, _thinned(self.weights, most, random)).packed()

    def part(self, number: int, parts: int) -> Weights:
        """The weights of one of several equal parts. Those of a sample are independent of each other."""
        ends = np.concatenate([[0], np.cumsum(self.weights)])
        return np.diff(np.clip(ends, ends[-1] * number / parts, ends[-1] * (number + 1) / parts))

    def for_rollout(self, number: int, parts: int, most: int, random: Generator) -> "WeightedRange":
        """One part of a sample to score with, and guides from the rest."""
        own = self.part(number, parts)
        rest = np.where(own > 0, 0, self.weights)
        both = np.stack([_thinned(own, most, random), _thinned(rest if rest.any() else own, most, random)])
        guides, rows = np.nonzero(both)
        return WeightedRange(replace(self.rows.only(rows), guides=guides > 0), both[guides, rows])


def _thinned(weights: Weights, most: int, random: Generator) -> Weights:
    if np.count_nonzero(weights) <= most:
        return weights
    ends = np.cumsum(weights)
    picks = np.diff(np.floor(ends * (most / ends[-1]) + random.random()), prepend=0)
    return np.asarray(picks * (ends[-1] / most))
