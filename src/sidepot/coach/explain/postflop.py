"""Which idea explains sound play after the flop."""

import math
import re
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from propcache import cached_property

from sidepot.cards.card import mask_of
from sidepot.cards.equity.by_holding import equity_by_holding
from sidepot.cards.evaluators.vector import BIT
from sidepot.cards.hand_classes.made_hands import read_hands
from sidepot.cards.hand_classes.tiers import Tier
from sidepot.cards.holdings import MASKS, Weights
from sidepot.cards.showdown import showdown_table, showdown_values
from sidepot.cards.value import STRAIGHT
from sidepot.coach.explain.ideas import RANK_NAMES, Explainer, pair_of, players
from sidepot.coach.hand_kinds import own_kind
from sidepot.coach.phrases import about
from sidepot.rules.action import CALL, FOLD

_MONSTER, _STRONG, _MIDDLING = 0.88, 0.72, 0.4  # shares of the rival's range that the hand beats as it stands
_SOME_SHOWDOWN = 0.15  # the same, without ties
_BLOCKING = 0.03  # how much more often the rival folds for the seat's own cards, to be worth a word
_WELL_OVER = 1.4  # times an even share of the pot
_POT_SIZED = 0.34  # as a price
_THIN = 0.03  # of the pot
_QUEEN = 10
_NEARLY_ALL = 0.95
_FEW_FOLDS, _RANGE_CHECK = 0.3, 0.85


class _Answer(NamedTuple):
    """What a lone rival does against a bet."""

    folds: float
    worse_calls: float  # the share of the hands going on that the seat's hand beats as it stands
    better_folds: float  # the share of the hands that beat it which fold
    blocking: float  # how much the seat's own cards add to the folds


class PostflopExplainer(Explainer):
    def sentence(self) -> str:
        if self.overplayed:
            return self._bad_bet()
        if self._river and not self.view.to_call and _mean(self._beaten == 0.5, self._met) > 0.5:
            return "split"
        passive = self._calling if self.view.to_call else self._checking
        return {"fold": self._folding, "call": passive, "raise": self._betting}[self.advised.kind]()

    def _folding(self) -> str:
        if "call" in self.mixed and self._river:
            return "bluff_catcher"
        if self.equity < self.view.pot_odds and not self.on_the_edge and not self._called:
            return "price"
        if self._multiway:
            return "crowd_fold"
        if self.last_bet or (self.on_the_edge and not self.wrong):
            return "edge"
        if "call" in self.mixed:
            return "call_or_fold"
        return "more_bets" if self.equity < _MIDDLING else "fragile"

    def _calling(self) -> str:
        if self._strength > _MONSTER and not self.last_bet and not self.wrong:
            return "trap_call"
        if self.too_strong_to_fold and self.equity < 0.5:
            return "too_strong"
        if "fold" in self.mixed and self._river:
            return "bluff_catcher"
        if self.equity >= self.view.pot_odds:
            if "fold" in self.mixed and not self._multiway and not self.last_bet:
                return "call_or_fold"
            if self._multiway and self.tier < Tier.TOP_PAIR and self._call_gains_little:
                return "edge"
            # The chance is against the bettor alone, so among several it would overstate the case.
            return "crowd_call" if self._multiway else "price"
        return "edge" if self.last_bet else "draw_implied" if self._drawing else "float"

    def _checking(self) -> str:
        before = self.view.street - 1
        raisers = [seat for street, seat, action in self.view.history if street == before and action.kind == "raise"]
        to_the_raiser = raisers[-1:] == [self.rival] and self.rival in self.view.state.round.queue
        if self.point.frequencies[0] > _RANGE_CHECK and to_the_raiser:
            return "range_check"
        bets = "raise" in self.mixed
        if self._leading > (_MONSTER if bets else _STRONG) and (self.behind or not self._river):
            return "trap_check" if self.behind else "trap_check_behind"
        if self._drawing and self._strength < _STRONG and self.tier < Tier.TOP_PAIR:
            return "check_draw"
        if self._multiway and not bets:
            return (
                "crowd_check"
                if self._paired or (self._strength >= _MIDDLING and self._high >= _QUEEN)
                else "crowd_give_up"
            )
        if self._leading >= _STRONG and bets:
            return "mixed_value"
        if self._leading >= (_MIDDLING if self._paired else 0.5) or (self._paired and bets):
            return "mixed_showdown" if bets else "cheap_showdown"
        if len(self.mixed) > 1:
            return "mixed_bluff"
        wins = _mean(np.floor(self._beaten), self._met)
        return "weak_showdown" if wins >= _SOME_SHOWDOWN and (self._paired or self._high >= _QUEEN) else "give_up"

    def _betting(self) -> str:
        if self._multiway and self._leading > 0.5 and self._paired:
            return "value_multiway"
        if not self._multiway and self._answer.worse_calls >= 0.5 and (self._paired or self._river):
            return "value"
        if self._drawing and self.tier < Tier.TOP_PAIR:
            return "semi_bluff"
        if self._strength >= 0.5 and self._leading >= min(_MIDDLING, 1 / len(self.view.live)):
            return "thin_value" if self._river else "protection"
        if self._bets_its_range:
            return "range_bet"
        return "blocker" if not self._multiway and self._answer.blocking >= _BLOCKING else "bluff"

    def _bad_bet(self) -> str:
        if self._multiway:
            return "drives_out" if self._leading > 0.5 else "crowd_bet"
        if self._answer.worse_calls >= 0.5:
            return "drives_out"
        if self._strength >= _MIDDLING:
            return "worse_fold"
        return "no_better_folds" if self._answer.better_folds < _FEW_FOLDS else "risky_bluff"

    @property
    def _call_gains_little(self) -> bool:
        gain = self.point.values[self.row, self.point.actions.index(CALL)]
        return bool(gain * self.view.big_blind < _THIN * self.view.pot)

    @property
    def _bets_its_range(self) -> bool:
        """Is it one of many bets, which too few hands fold to for it to be called a bluff?"""
        if self._multiway or self._river or self.view.to_call:
            return False
        return self.point.frequencies[0] < 0.5 and self._answer.folds < _FEW_FOLDS

    @cached_property
    def equity(self) -> float:
        return round(float(equity_by_holding(self._range_of(self.rival), self.view.board)[self.row]), 6)

    @property
    def ahead_of_all(self) -> bool:
        return self.chance_against_all > _WELL_OVER / len(self.view.live) if self._multiway else self.ahead

    @property
    def too_strong_to_fold(self) -> bool:
        """Does it face one bet, of no more than the pot, which nobody has called, and beat nearly every holding?"""
        view = self.view
        if self.raises != 1 or view.pot_odds > _POT_SIZED or self._called:
            return False
        return _mean(self._beaten, MASKS & mask_of(view.hole + view.board) == 0) > _NEARLY_ALL

    @cached_property
    def chance_against_all(self) -> float:
        """At a showdown, over every runout. The opponents are taken not to block each other."""
        view = self.view
        seen = mask_of(view.hole + view.board)
        runouts = np.array([sum(some) for some in combinations(BIT[BIT & seen == 0].tolist(), 5 - len(view.board))])
        values = showdown_table(view.state.game.ranking, MASKS, runouts + mask_of(view.board), 7)
        possible = MASKS & (runouts[:, None] + seen) == 0
        beaten = (np.sign(values[:, [self.row]] - values) + 1) / 2 * possible
        ranges = np.column_stack([self._range_of(seat) for seat in self.opponents])
        return round(float((beaten @ ranges).prod(axis=1).sum() / (possible @ ranges).prod(axis=1).sum()), 6)

    def _range_of(self, seat: int) -> Weights:
        return np.asarray(self.point.ranges[seat] * (MASKS & mask_of(self.view.board) == 0) + 1e-12)

    def _met_of(self, seat: int) -> Weights:
        """Its range, without the seat's own cards."""
        return np.asarray(self._range_of(seat) * (MASKS & mask_of(self.view.hole) == 0))

    @cached_property
    def _met(self) -> Weights:
        return self._met_of(self.rival)

    @cached_property
    def _beaten(self) -> Weights:
        """By the rival's holding, as the cards stand: 1 if the seat's is better, and a half for a tie."""
        board = self.view.board
        values = showdown_values(self.view.state.game.ranking, MASKS, mask_of(board), len(board) + 2)
        return np.asarray((np.sign(values[self.row] - values) + 1) / 2)

    @cached_property
    def _strength(self) -> float:
        return _mean(self._beaten, self._met)

    @cached_property
    def _leading(self) -> float:
        """The chance of having the best hand of all, as the cards stand."""
        return math.prod(_mean(self._beaten, self._met_of(seat)) for seat in self.opponents)

    @cached_property
    def _answer(self) -> _Answer:
        bet = self.played if self.played and self.overplayed else self.advised
        usual = self.stands_for[bet]
        reply = self.point.including(usual, beside=True).after(usual)
        folds = reply.strategy[:, reply.actions.index(FOLD)]
        share, worse_calls = _mean(folds, self._met), _mean(self._beaten, self._met * (1 - folds))
        better_folds = _mean(folds, self._met * (1 - self._beaten))
        return _Answer(share, worse_calls, better_folds, share - _mean(folds, self._range_of(self.rival)))

    @property
    def _paired(self) -> bool:
        """Has it a pair of its own, or better?"""
        return self.tier > Tier.NOTHING

    @cached_property
    def tier(self) -> int:
        tiers, _ = read_hands(np.array([self.view.hole], np.uint8), self.view.board)
        return int(tiers[0])

    @property
    def _high(self) -> int:
        return max(card.rank for card in self.view.hole)

    @property
    def _multiway(self) -> bool:
        return len(self.view.live) > 2

    @property
    def _called(self) -> bool:
        """Has a third player called the bet? Then the chance against the bettor is not the hand's chance."""
        return self.view.bets.count(self.view.state.round.price) > 1

    @property
    def _river(self) -> bool:
        return len(self.view.board) == 5

    @property
    def _drawing(self) -> bool:
        return "draw" in self.say_hand()

    def say_hand(self) -> str:
        """A pair below the top one goes by its rank, since players differ on what is middle or low."""
        view = self.view
        kind = own_kind(view)
        if not (
            self._paired or "draw" in kind or view.state.game.ranking.score(view.hole, view.board) >> 26 >= STRAIGHT
        ):
            return f"{RANK_NAMES[self._high]} high"
        ranks = [card.rank for card in (*view.hole, *view.board)]
        paired = max((rank for rank in ranks[:2] if ranks.count(rank) > 1), default=0)
        return re.sub("a (middle|low) pair", pair_of(paired), kind)

    def say_aggressor(self) -> str:
        return "raiser" if self.view.street == 1 else "last bettor"

    def say_bet(self) -> str:
        return "raise" if self.view.state.round.price else "bet"

    def say_their_hands(self) -> str:
        return f"a sound player who {'raises' if self.raises > 1 else 'bets'} here"

    def say_equity(self) -> str:
        return about(self.equity)

    def say_rivals(self) -> str:
        return players(len(self.view.live) - 1)

    def say_folding(self) -> str:
        if self._multiway:
            return "it can win the pot now"
        return f"a sound player folds {about(self._answer.folds)} of the time"

    def say_going_on(self) -> str:
        return about(1 - self._answer.folds)

    def say_worse_calls(self) -> str:
        return "nearly all" if self._answer.worse_calls > _NEARLY_ALL else about(self._answer.worse_calls)

    def say_better_folds(self) -> str:
        return about(self._answer.better_folds).replace("about", "only")


def _mean(numbers: Weights | NDArray[np.bool_], weights: Weights | NDArray[np.bool_]) -> float:
    """Rounded, so that the order of a sum, and so the suits' names, can't tip a comparison."""
    return round(float(numbers @ weights / (weights.sum() or 1)), 6)
