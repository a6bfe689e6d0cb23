"""Tracks one player's range by Bayes' rule: each action multiplies a holding's weight by its odds of taking it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from sidepot.cards.equity.against_random import against_random
from sidepot.cards.hand_classes.five_card_draw import read_fives
from sidepot.cards.holdings import Holdings, Weights
from sidepot.ranges import draw
from sidepot.ranges.weighted import Odds, WeightedRange
from sidepot.rules import Action, State
from sidepot.rules.sizing import pot_after_call

StatedOdds: TypeAlias = Callable[[State, Holdings], Odds]  # how the seat to act plays these holdings

_SURPRISE = 0.03  # the share of a stranger's actions that may be made with any hand at all
_SHORT_STACK = 20  # big blinds: at this depth, going all in is an ordinary raise


@dataclass(frozen=True)
class RangeTracker:
    """Immutable: `after` gives the tracker at the next point, real or imagined."""

    policy: StatedOdds
    range: WeightedRange
    guessed: bool = False  # the policy is a model of the player, so no action rules a holding out
    telling: bool = False  # the play so far has said something of the cards
    surprising: bool = False  # the player has done what the policy never would

    def odds(self, state: State) -> Odds:
        """At the player's turn, for the holdings that still have weight."""
        return self.policy(state, self.range.rows.cards[self.range.held])

    def seeing(self, cards: int) -> "RangeTracker":
        """Without the holdings that need one of the cards in this mask."""
        return replace(self, range=self.range.without(cards))

    def after(self, state: State, action: Action) -> "RangeTracker":
        before, odds = self.range, self.odds(state)
        after = None if self.guessed else _exactly(before, odds, action)
        surprising = after is not None and not len(after.held)
        if after is None or surprising:
            after = _roughly(before, odds, action, state)
        likelihood = after.weights[before.held] / before.weights[before.held]
        telling = bool(likelihood.min() < 0.99 * likelihood.max())
        return replace(self, range=after, telling=self.telling or telling, surprising=self.surprising or surprising)


def nearest_of_its_kind(actions: Iterable[Action], taken: Action) -> Action | None:
    """The action that a bet of another size is read as."""
    alike = [action for action in actions if (action.kind, action.expression) == (taken.kind, taken.expression)]
    return min(alike, key=lambda action: abs(action.to - taken.to), default=None)


def _exactly(hands: WeightedRange, odds: Odds, action: Action) -> WeightedRange:
    if action.kind == "discard":
        return draw.having_drawn(hands, odds, len(action.cards))
    return hands.times(odds.get(action, np.zeros(len(hands.held))))


def _roughly(hands: WeightedRange, odds: Odds, action: Action, state: State) -> WeightedRange:
    """The action counts as the nearest of its kind that the model makes, and no holding is ruled out."""
    if action.kind == "discard":
        return draw.having_drawn(hands, odds, len(action.cards), _SURPRISE / 10)
    if (nearest := nearest_of_its_kind(odds, action)) is None:
        return hands
    weights = hands.weights[hands.held]
    fit = odds[nearest]
    if (narrowing := _narrowing(state, nearest.to, action.to)) < 0.8:
        order = np.argsort(-_strength(hands.rows.cards[hands.held], state), kind="stable")
        better = np.empty(len(order))
        better[order] = np.cumsum((weights * fit)[order]) / (weights * fit).sum()
        fit = fit * (0.25 * narrowing + np.clip(1.5 - better / narrowing, 0, 1)) / (1 + 0.25 * narrowing)
    return hands.times((1 - _SURPRISE) * fit + _SURPRISE * np.average(fit, weights=weights))


def _narrowing(state: State, usual: int, made: int) -> float:
    """The share of the hands for a usual bet that would make a much larger one."""
    round = state.round
    if made <= usual or (not state.street and made <= _SHORT_STACK * round.rules.min_bet):
        return 1.0
    pot = pot_after_call(round) - round.price
    return float(((pot + usual) / (pot + made)) ** 0.7)


def _strength(holdings: Holdings, state: State) -> Weights:
    if state.game.draws:
        return read_fives(holdings, state.street).strength
    return against_random(state.game.ranking, holdings, state.board, 1)
