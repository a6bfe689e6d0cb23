"""Why sound play does what it does after the flop, in one sentence that names the idea."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from sidepot.cards.card import mask_of
from sidepot.cards.equity.by_holding import equity_by_holding
from sidepot.cards.holdings import MASKS, Weights
from sidepot.cards.showdown import showdown_values
from sidepot.coach.explain.ideas import Lesson, Reason, players
from sidepot.coach.hand_kinds import own_kind
from sidepot.coach.phrases import about, percent, you
from sidepot.rules import Action
from sidepot.rules.action import CALL, FOLD

_STRONG, _MIDDLING = 0.72, 0.4  # shares of the rival's range that the hand beats as it stands
_BLOCKING = 0.03  # how much more often the rival folds for the seat's own cards, to be worth a word
_RANGE_CHECK = 0.85


class _Answer(NamedTuple):
    """What the rival does against a bet."""

    folds: float
    worse_calls: float  # the share of the hands going on that the seat's hand beats as it stands
    better_folds: float  # the share of the hands that beat it which fold
    blocking: float  # how much the seat's own cards add to the folds


def postflop_reason(lesson: Lesson) -> Reason:
    facts = _Postflop(lesson)
    passive = facts.calling if lesson.view.to_call else facts.checking
    reason = {"fold": facts.folding, "call": passive, "raise": facts.betting}[lesson.advised.kind]()
    return reason._replace(ahead=facts.equity > 0.5)


class _Postflop:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.view = lesson, lesson.view
        view = self.view
        self.hand = own_kind(view)
        self.drawing = "draw" in self.hand
        self.rivals = len(view.live) - 1
        self.last_bet = len(view.board) == 5 or not view.state.round.play(CALL).contested
        self.range = lesson.point.ranges[lesson.rival] * (MASKS & mask_of(view.board) == 0)
        self.met = self.range * (MASKS & mask_of(view.hole) == 0)
        values = showdown_values(view.state.game.ranking, MASKS, mask_of(view.board), len(view.board) + 2)
        self.beaten: Weights = (np.sign(values[lesson.row] - values) + 1) / 2  # by the rival's holding, as it stands
        self.strength = _mean(self.beaten, self.met)

    @cached_property
    def equity(self) -> float:
        return round(float(equity_by_holding(self.range, self.view.board)[self.lesson.row]), 6)

    @property
    def their_hands(self) -> str:
        raised = (
            sum(street == self.view.street and action.kind == "raise" for street, _, action in self.view.history) > 1
        )
        return f"the hands that {'raise' if raised else 'bet'} here"

    def answer(self, bet: Action) -> _Answer:
        """For a heads-up pot."""
        reply = self.lesson.point.after(self.lesson.stands_for[bet])
        folds = reply.strategy[:, reply.actions.index(FOLD)]
        share, worse_calls = _mean(folds, self.met), _mean(self.beaten, self.met * (1 - folds))
        return _Answer(share, worse_calls, _mean(folds, self.met * (1 - self.beaten)), share - _mean(folds, self.range))

    def folding(self) -> Reason:
        hand, lesson = self.hand, self.lesson
        if lesson.wrong and lesson.erred("raise"):
            return self._bad_bet(lesson.wrong)
        if "call" in lesson.mixed and self.last_bet:
            return Reason(
                f"With {hand} you mostly beat only bluffs, so at this price calling and folding are equally good.",
                "bluff_catching",
            )
        if self.equity < self.view.pot_odds:
            return Reason(self._price(), "price")
        if self.rivals > 1:
            return Reason(
                f"With {hand} you are too weak to go on against {players(self.rivals)}: one of them usually has better.",
                "multiway",
            )
        if self.last_bet:
            return Reason(f"With {hand} you are right on the edge of a call at this price.", "price")
        wins = f"With {hand} you would win {about(self.equity)} of showdowns"
        return Reason(f"{wins}, but more bets are coming, and you would have to fold to most of them.", "price")

    def calling(self) -> Reason:
        hand, lesson = self.hand, self.lesson
        if lesson.wrong and lesson.erred("raise"):
            return self._bad_bet(lesson.wrong)
        if self.strength > 0.88 and not self.last_bet and not lesson.wrong:
            return Reason(
                f"With {hand} you are well ahead, and just calling keeps their bluffs and worse hands in.", "slow_play"
            )
        if "fold" in lesson.mixed and self.last_bet:
            return Reason(
                f"With {hand} you mostly beat only bluffs, so at this price calling and folding are equally good.",
                "bluff_catching",
            )
        if self.equity >= self.view.pot_odds:
            return Reason(self._price(), "price")
        if self.last_bet:
            return Reason(f"With {hand} you are right on the edge of a call at this price.", "price")
        if self.drawing:
            return Reason(
                f"With {hand} you are a little short of the price, but can win a big pot when you hit.", "implied_odds"
            )
        return Reason(
            f"With {hand} you are a little short of the price, but can often improve or take the pot later.",
            "implied_odds",
        )

    def checking(self) -> Reason:
        hand, lesson, river = self.hand, self.lesson, len(self.view.board) == 5
        if lesson.wrong and lesson.erred("raise"):
            return self._bad_bet(lesson.wrong)
        raised_before = any(seat == lesson.rival and action.kind == "raise" for _, seat, action in self.view.history)
        if lesson.point.frequencies[0] > _RANGE_CHECK and lesson.behind and raised_before:
            return Reason(
                "Sound play checks nearly every hand here: let the raiser act first, and then fold, call or raise.",
                "range",
            )
        if self.strength > 0.88 and lesson.behind:
            return Reason(f"With {hand} you are well ahead, and a check invites a bet from worse hands.", "slow_play")
        if self.strength > 0.88 and not river:
            return Reason(
                f"With {hand} you are well ahead, and a check lets worse hands catch up and pay you later.", "slow_play"
            )
        if self.drawing and self.strength < _STRONG:
            return Reason(f"With {hand}, a check keeps the pot small while you try to hit.", "price")
        if self.rivals > 1 and self.strength < _STRONG:
            return Reason(
                f"Against {players(self.rivals)}, somebody has usually hit, so {hand} is too little to bet with.",
                "multiway",
            )
        if self.strength >= _MIDDLING:
            return Reason(
                f"With {hand} you may well be ahead, but a bet gets few worse hands to call. Aim for a cheap showdown.",
                "showdown_value",
            )
        if "raise" in lesson.mixed:
            return Reason(
                f"With {hand} you are usually behind. Sound play sometimes bluffs with it, and sometimes gives up.",
                "bluff",
            )
        return Reason(f"With {hand} you are usually behind, and other hands make better bluffs, so check.", "bluff")

    def betting(self) -> Reason:
        hand, view, lesson = self.hand, self.view, self.lesson
        verb = "Raise" if view.state.round.price else "Bet"
        if lesson.wrong and lesson.erred("raise"):
            better = you(lesson.advised, view).capitalize()
            if lesson.wrong.to > lesson.advised.to:
                return Reason(
                    f"That is too large: it drives out worse hands, and loses more to better ones. {better}.", "size"
                )
            return Reason(
                f"That is too small: it wins too little from the hands that call, and lets them go on cheaply. {better}.",
                "size",
            )
        answer = self.answer(lesson.advised) if self.rivals == 1 else None
        if answer and answer.worse_calls >= 0.5:
            return Reason(
                f"{verb} for value: with {hand}, you beat {about(answer.worse_calls)} of the hands that go on.", "value"
            )
        if not answer and self.strength >= _STRONG:
            return Reason(
                f"{verb} for value: with {hand} you are usually ahead, so make worse hands and draws pay.", "value"
            )
        folding = f"they fold {about(answer.folds)} of the time" if answer else "it can win the pot now"
        if self.drawing:
            return Reason(
                f"{verb} as a semi-bluff: {folding}, and with {hand} you can still win when called.", "semi_bluff"
            )
        if self.strength >= 0.5 and len(view.board) < 5:
            return Reason(
                f"{verb} for protection: with {hand} you are often ahead now, and a cheap card could beat you.",
                "protection",
            )
        if answer and answer.blocking >= _BLOCKING:
            return Reason(
                f"{verb} as a bluff: your cards block some of the hands that would call, and {folding}.", "blocker"
            )
        if self.strength >= 0.5:
            return Reason(f"{verb} thinly for value: with {hand} you are ahead more often than not.", "value")
        return Reason(f"{verb} as a bluff: with {hand} you are usually behind, and {folding}.", "bluff")

    def _bad_bet(self, bet: Action) -> Reason:
        hand, noun = self.hand, "raise" if self.view.state.round.price else "bet"
        if self.rivals > 1:
            return Reason(
                f"With {hand}, this {noun} is too much against {players(self.rivals)}: the hands that go on are mostly better.",
                "multiway",
            )
        answer = self.answer(bet)
        if answer.worse_calls >= 0.5:
            return Reason(
                f"With {hand} you are usually ahead, and this {noun} drives out too many of the hands that would pay you.",
                "slow_play",
            )
        if self.strength >= _MIDDLING:
            return Reason(
                f"With {hand}, this {noun} mostly drives out worse hands and keeps in better ones.", "showdown_value"
            )
        if answer.better_folds < 0.3:
            return Reason(
                f"A bluff needs better hands to fold, and here {about(answer.better_folds)} of them would.", "bluff"
            )
        return Reason(
            f"With {hand}, this bluff risks too much: they go on {about(1 - answer.folds)} of the time, and then you seldom win.",
            "bluff",
        )

    def _price(self) -> str:
        needed = f"You need to win {percent(self.view.pot_odds)} of the time to call"
        return f"{needed}, and with {self.hand} you win {about(self.equity)} against {self.their_hands}."


def _mean(numbers: Weights, weights: Weights) -> float:
    """Rounded, so that the order of a sum, and so the suits' names, can't tip a comparison."""
    return round(float(numbers @ weights / (weights.sum() or 1)), 6)
