"""A low-stakes player after the flop: it looks at its own hand, at the size of the bet, and at who raised last."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sidepot.bots.bot import Policy
from sidepot.bots.habits import raises_this_street, tidy
from sidepot.bots.low_stakes.stacks import or_all_in
from sidepot.bots.low_stakes.strength import Strength
from sidepot.cards.holdings import Holdings, Weights
from sidepot.rules import Public
from sidepot.rules.sizing import effective_stack

ByStreet = tuple[float, float, float]  # flop, turn and river
Counts = NDArray[np.int64]

GOOD_DRAW = 8  # outs
# A small bet feels smaller than it is, and one of twice the pot does not feel twice as large.
_POTS, _FELT = (0, 0.2, 0.33, 0.66, 1, 2, 4), (0.01, 0.1, 0.25, 0.58, 0.85, 1.45, 2.6)
_REAL_MONEY = 20  # big blinds
_RESPECT = (1.0, 1.2, 1.35)  # by street: how much larger a bet feels
_RESPECT_FOR_A_RAISE = 1.55


@dataclass(frozen=True)
class AfterFlop:
    """Sizes are shares of the pot, and the other numbers are odds."""

    calls: tuple[float, ...]  # by Strength below a monster: the bet on the flop that it calls half the time
    chases: float  # the same, with a good draw
    bets: tuple[float, float, float, float]  # with middle pair, top pair, a strong hand and a monster
    raises: tuple[float, float, float]  # with top pair, a strong hand and a monster
    semi_bluffs: float  # a bet with a good draw. It raises a third as often
    barrels: ByStreet  # a bluff, where it made the last bet or raise
    stabs: float  # a bluff, where it did not
    leads: float  # how much of its betting is left while the last raiser is yet to act
    value_size: float  # with top pair or better
    other_size: float
    bluff_raises: float = 0.0

    def policy(self, public: Public, holdings: Holdings) -> Policy:
        from sidepot.bots.low_stakes.reading import read  # brings in Numba, which the first deal need not wait for

        strengths, outs = read(holdings, public.board)
        if public.to_call:
            stays = self._stays(public, strengths, outs)
            wagers = self._raises(public, strengths, outs, stays)
            stays = np.maximum(stays, wagers)
            odds = np.stack([1 - stays, stays - wagers, wagers], axis=1)
            return tidy(public, odds, [or_all_in(public, public.raise_by_pot(0.7))])
        wagers = self._bets(public, strengths, outs)
        for_value = wagers * (strengths >= Strength.TOP_PAIR)
        odds = np.stack([np.zeros(len(wagers)), 1 - wagers, for_value, wagers - for_value], axis=1)
        sizes = [or_all_in(public, public.raise_by_pot(size)) for size in (self.value_size, self.other_size)]
        return tidy(public, odds, sizes)

    def _stays(self, public: Public, strengths: Counts, outs: Counts) -> Weights:
        limits = np.maximum(np.array([*self.calls, np.inf])[strengths], self.chases * (outs / GOOD_DRAW) ** 1.3)
        return np.asarray(np.clip(2 * limits / _felt_size(public) - 1.5, 0, 1))

    def _raises(self, public: Public, strengths: Counts, outs: Counts, stays: Weights) -> Weights:
        if raises := raises_this_street(public):
            return np.where(strengths == Strength.MONSTER, self.raises[-1] if raises < 3 else 0.0, 0.0)
        bluff = self.bluff_raises * (len(public.live) == 2 and _felt_size(public) < 1)
        value = np.array([0, 0, 0, 0, *self.raises])[strengths]
        wagers = stays * np.maximum(value, (outs >= GOOD_DRAW) * self.semi_bluffs / 3)
        return np.asarray(np.maximum(wagers, bluff * (strengths <= Strength.HIGH_CARDS)))

    def _bets(self, public: Public, strengths: Counts, outs: Counts) -> Weights:
        raiser, crowd = _last_raiser(public), 0.55 ** (len(public.live) - 2)
        bluff = crowd * (self.barrels[public.street - 1] if raiser == public.seat else self.stabs)
        middle, *better = self.bets
        thin = max(middle * crowd, bluff if public.street == 1 else 0) * (0.4 if public.street == 3 else 1)
        wagers = np.array([bluff, bluff, thin / 2, thin, *better])[strengths]
        wagers = np.maximum(wagers, (outs >= GOOD_DRAW) * self.semi_bluffs)
        waits = raiser is not None and raiser > public.seat and raiser in public.live and public.stacks[raiser] > 0
        return np.asarray(wagers * (self.leads if waits else 1))


def _last_raiser(public: Public) -> int | None:
    """Of the street before. Where it was checked through, the pot is anyone's."""
    before = public.street - 1
    raisers = [seat for street, seat, action in public.history if street == before and action.kind == "raise"]
    return raisers[-1] if raisers else None


def _felt_size(public: Public) -> float:
    """The bet as a share of the pot: more when it is late, a raise or real money, and less to a short stack."""
    size = float(np.interp(public.pot_odds / max(1 - 2 * public.pot_odds, 0.01), _POTS, _FELT))
    size *= _RESPECT[public.street - 1] * _RESPECT_FOR_A_RAISE ** min(raises_this_street(public), 2)
    if public.to_call > _REAL_MONEY * public.big_blind:
        size = min(1.25 * size, max(size, _FELT[-1]))
    depth = effective_stack(public.state.round) / public.big_blind
    return size * min(max(depth / 25, 0.5), 1)
