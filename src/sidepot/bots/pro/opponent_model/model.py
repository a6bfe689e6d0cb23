"""From notes on a player to beliefs about how they play. With no notes, the beliefs are of a sound player."""

import math
from functools import cached_property

import numpy as np

from sidepot.bots.pro.opponent_model import gears
from sidepot.bots.pro.opponent_model.notes import TIERS, Notes
from sidepot.bots.pro.spots import (
    BET,
    FREE,
    OVERBET,
    SIZE_SHARES,
    SMALL_BET,
    SPOTS,
    USUAL_BLUFFING,
    USUAL_SIZES,
    SpotKind,
)
from sidepot.cards.holdings import Weights

_WEAK_AT_RANDOM = 0.45  # of bets that are made whatever the cards, about this share show up weak
_DOUBT = 5.0  # a belief counts for as much as this many decisions
_LEAST_TRUST, _MOST_TRUST = 0.1, 0.55
_HALF_TRUST = 10.0  # decisions
_NEARLY_SOUND = 0.07  # the share of decisions that a sound player may seem to make otherwise

# A spot that is seldom seen borrows from its kin, and they from their clan. Being raised stands apart:
# one who often folds to a bet has a good hand when they bet, and keeps it.
_KIN = np.array([0, 1, 2, 3, 3, *(4 + kind for _ in range(3) for kind in range(5))])
_CLAN = np.array([0, 1, 0, 2, 2, *(3, 4, 4, 4, 5) * 3])
_CIRCLES = np.array([group[:, None] == group for group in (_CLAN, _KIN, np.arange(SPOTS))], np.float64)
_LATER_BETS = [5 * street + kind for street in (1, 2, 3) for kind in (SMALL_BET, BET, OVERBET)]


class Model:
    def __init__(self, notes: Notes) -> None:
        self.notes = notes

    @cached_property
    def usual_leaning(self) -> Weights:
        """By spot: how many times more than a sound player they fold, call and raise, in their usual gear."""
        seen, usual = _CIRCLES @ self.notes["seen"], _CIRCLES @ self.notes["usual"] + 0.01
        doubt = _DOUBT * usual / usual.sum(axis=2, keepdims=True)
        (clan, kin, own), weight = (seen + 0.01) / (usual + doubt), doubt / (usual + doubt)
        return np.asarray(np.maximum(own + weight[2] * (kin + weight[1] * (clan + weight[0])), 0.002))

    @cached_property
    def leaning(self) -> Weights:
        return np.asarray(self.usual_leaning * (gears.chances(self.notes) @ gears.LEANINGS))

    @cached_property
    def trust(self) -> Weights:
        """By spot: how far to count on these beliefs, and not on the player's best reply."""
        decisions = self.notes["seen"].sum(axis=1)
        evidence = decisions + 0.3 * (_CIRCLES[1] @ decisions) + 0.1 * (_CIRCLES[0] @ decisions)
        return np.asarray(_LEAST_TRUST + (_MOST_TRUST - _LEAST_TRUST) * evidence / (evidence + _HALF_TRUST))

    @cached_property
    def acquaintance(self) -> float:
        """From 0 for a stranger, towards 1."""
        hands = float(self.notes["hands"][0])
        return hands / (hands + _HALF_TRUST)

    def defending(self, kind: int) -> float:
        """How many times a sound player's odds of going on they have, in one kind of spot."""
        return float(self.leaning[kind, 1:].mean() / self.leaning[kind, 0])

    def odds(self, spot: SpotKind) -> tuple[float, float, float]:
        """Of a fold, a call and a raise."""
        fold, call, raising = (self.leaning[spot.kind] * spot.odds).tolist()
        total = fold + call + raising
        return fold / total, call / total, raising / total

    @cached_property
    def _bluffing_power(self) -> float:
        called, weak = self.notes["called"]
        share = (weak / _WEAK_AT_RANDOM + 3 * USUAL_BLUFFING) / (called + 3)
        return math.log(min(max(share, 0.05), 0.97)) / math.log(USUAL_BLUFFING)

    @cached_property
    def _bluffs_known(self) -> float:
        called, weak = self.notes["called"]
        return float(weak / (called + 3))

    def bluffing(self, spot: SpotKind) -> float:
        """The share of their raises there that they make whatever their cards.

        Until showdowns say otherwise, one who seldom raises is taken to have dropped those first.
        """
        keenness = min(self.odds(spot)[2] / max(spot.odds[2], 1e-9), 1.0)
        keenness += (1 - keenness) * self._bluffs_known
        return float(max(keenness * spot.bluffing**self._bluffing_power, spot.bluffing / 6))

    @cached_property
    def _sizes(self) -> Weights:
        counts = self.notes["sizes"] + _DOUBT * np.array(USUAL_SIZES)
        return np.asarray(counts / counts.sum(axis=1, keepdims=True))

    def as_large(self, street: int, size: int | None) -> float:
        """The share of their bets that are of this size or more."""
        return float(self._sizes[int(street > 0), size:].sum())

    def as_large_early(self, size: int | None, usual: int | None, sound: float) -> float:
        """The same on the first street, where the charts say what size is `usual`, and what share is `sound`.

        Raises under the usual size are left out, or a plain 3-bet would look rare beside the smaller opens.
        """
        if size is None or usual is None:
            return sound
        counts = self.notes["sizes"][0]
        return float((counts[size:].sum() + _DOUBT * sound) / (counts[min(size, usual) :].sum() + _DOUBT))

    @cached_property
    def odd_size_early(self) -> float | None:
        """Their favourite size on the first street, if it is well above the usual."""
        return self.favourite_size(0) if self._sizes[0].argmax() > np.argmax(USUAL_SIZES[0]) else None

    def favourite_size(self, street: int) -> float:
        """As a share of the pot."""
        return SIZE_SHARES[street > 0][self._sizes[int(street > 0)].argmax()]

    @cached_property
    def softness(self) -> float:
        """The share of their equity that they give up on later streets, by folding too much."""
        folds = self.leaning[_LATER_BETS] * (0.4, 0.5, 0.1)
        rate = float((folds[:, 0] / folds.sum(axis=1)).mean())
        return 0.5 * min(max(rate - 0.45, 0.0), 0.5) * float(self.trust[_LATER_BETS].mean())

    @cached_property
    def unsoundness(self) -> float:
        """From 0 to 1: how far their play on later streets is from sound, beyond what chance would make it seem."""
        seen, usual = _CIRCLES[0] @ self.notes["seen"], _CIRCLES[0] @ self.notes["usual"]
        spots = [5 + FREE, 5 + BET]
        astray = np.abs(seen[spots] - usual[spots]).sum() / 2 / (seen[spots].sum() + 2 * _DOUBT)
        return float(min(max(astray - _NEARLY_SOUND, 0) / _NEARLY_SOUND / 2, 1))

    @cached_property
    def tells(self) -> Weights:
        """The odds of each face, with each tier of hand."""
        faces = self.notes["faces"]
        overall = (faces.sum(axis=1, keepdims=True) + 1) / (faces.sum() + len(faces))
        return np.asarray((faces + 2 * TIERS * overall) / (faces.sum(axis=0) + 2 * TIERS))

    @cached_property
    def standing_pat(self) -> float:
        draws, pat = self.notes["draws"]
        return float((pat + 0.3) / (draws + 20))
