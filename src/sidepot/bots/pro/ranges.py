"""`pro`'s range tracking: the likelihood of each action by its model of the player, and the ranges that follow."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sidepot.bots.bot import Policy
from sidepot.bots.pro.bands import banded
from sidepot.bots.pro.buckets.boards import board_texture, starting_texture
from sidepot.bots.pro.buckets.five_card_draw import NATURAL_PAT, after_drawing, draw_texture
from sidepot.bots.pro.buckets.texture import Numbers, TextureBuckets
from sidepot.bots.pro.charts import Charted, decision_after, first_decision
from sidepot.bots.pro.opponent_model.model import Model
from sidepot.bots.pro.opponent_model.preflop import believed_likelihood
from sidepot.bots.pro.spots import SpotKind, size_class, spot_of
from sidepot.cards.card import Cards, mask_of
from sidepot.cards.grid import CELL
from sidepot.cards.holdings import Weights
from sidepot.ranges.replay import HandReplay
from sidepot.ranges.tracker import nearest_of_its_kind
from sidepot.rules import FACES, Act, Action, Game, State
from sidepot.rules.betting import replaced
from sidepot.rules.events import Event
from sidepot.rules.setup import Setup
from sidepot.solver.preflop.matchups import COMBOS, EXAMPLES

_KEPT = 600  # points
_SURPRISE = 0.04  # the share of a rival's actions that may be made with any hand at all


def texture_of(game: Game, street: int, board: Cards) -> TextureBuckets:
    if game.draws:
        return draw_texture(street)
    return board_texture(game, mask_of(board)) if board else starting_texture(game)


def tiers(texture: TextureBuckets, draws: bool, street: int) -> Numbers:
    """By bucket: 0 for a weak hand, 1 for a middling and 2 for a strong one."""
    cuts = ((0.6, 0.92), (0.45, 0.73))[street] if draws else (0.5, 0.8)  # in draw: about a fair pair, and two pair
    return np.searchsorted(cuts, texture.standing)


@dataclass
class HandPoint:
    """One point in a hand."""

    state: State
    ranges: tuple[Weights, ...]  # by seat, over the game's field
    before: "HandPoint | None" = None
    wagers: int = 0  # bets and raises on this street
    chart: Charted | None = None  # before a hold'em flop
    choice: Policy | None = None  # once it has been worked out: by starting hand where there is a chart, else by bucket

    @cached_property
    def texture(self) -> TextureBuckets:
        return texture_of(self.state.game, self.state.street, self.state.board)

    @cached_property
    def spot(self) -> SpotKind:
        return spot_of(self.state.round, self.state.street, self.wagers)

    def range_of(self, seat: int) -> Weights:
        """By bucket."""
        return self.texture.gathered(self.ranges[seat])

    def starting_hands(self, seat: int) -> Weights:
        """The seat's range over the 169, before a hold'em flop."""
        return self.ranges[seat][EXAMPLES]

    def believed(self, model: Model, size: int | None = None) -> Weights:
        """The odds of a fold, a call and a raise of this size or more, for each bucket of the seat to act."""
        fold, _, raising = model.odds(self.spot)
        raising *= model.as_large(self.state.street, size)
        return banded(self.range_of(self.state.round.queue[0]), fold, raising, model.bluffing(self.spot))


class HandReader:
    """Tracks ranges for one seat. `own` gives that seat's odds at a point; the others' come from `model_of` them."""

    def __init__(self, model_of: Callable[[State, int], Model], own: Callable[[HandPoint], Policy]) -> None:
        self._model_of, self._own = model_of, own
        self._replay = HandReplay(_start, self.after, _KEPT)

    def at(self, state: State, seat: int) -> HandPoint:
        return self._replay.at(seat, state.setup, state.events)

    def choice(self, point: HandPoint) -> Policy:
        point.choice = point.choice or self._own(point)
        return point.choice

    def after(self, seat: int, point: HandPoint, event: Event) -> HandPoint:
        state, ranges = point.state.apply(event), point.ranges
        if not isinstance(event, Act):
            return HandPoint(state, ranges, chart=None if state.board else point.chart)
        if event.action.kind != "fold":
            fits = ranges[event.seat] * self._likelihood(point, event, seat)
            ranges = replaced(ranges, event.seat, fits / fits.max())
        if event.action.answers != "bet" or state.step != point.state.step:
            return HandPoint(state, ranges)
        chart = point.chart and decision_after(point.chart, event.action)
        return HandPoint(state, ranges, point, point.wagers + (event.action.kind == "raise"), chart)

    def _likelihood(self, point: HandPoint, event: Act, seat: int) -> Weights:
        """How well each holding of the field fits an action."""
        state = point.state
        action = event.action
        if point.chart and action.answers == "bet":
            return np.asarray(self._by_the_chart(point, point.chart, event, seat)[CELL])
        texture = point.texture
        if action.kind == "discard":
            pat = 0.0 if event.seat == seat else self._model_of(state, event.seat).standing_pat
            return after_drawing(len(action.cards), max(pat - NATURAL_PAT, 0.002))
        if event.seat == seat:
            odds = _own_odds(*self.choice(point), action) if action.answers == "bet" else np.ones(len(texture.standing))
        elif action.kind == "face":
            tells = self._model_of(state, event.seat).tells[FACES.index(action.expression)]
            odds = tells[tiers(texture, state.game.draws, state.street)]
        else:
            size = size_class(state.round, state.street, action.to) if action.kind == "raise" else None
            odds = point.believed(self._model_of(state, event.seat), size)[1 + (action.kind == "raise")]
            odds = odds + _SURPRISE * (odds @ point.range_of(event.seat)) + 1e-9
        return odds[texture.buckets]

    def _by_the_chart(self, point: HandPoint, chart: Charted, event: Act, seat: int) -> Weights:
        action, weights = event.action, point.starting_hands(event.seat)
        if event.seat == seat:
            actions, odds = self.choice(point)
            own = odds[:, actions.index(action)] if action in actions else 0
            return np.asarray(own + 1e-3 * chart.likelihood(action) + 1e-6)
        odds = believed_likelihood(chart, self._model_of(point.state, event.seat), weights, action)
        return np.asarray(odds + _SURPRISE * np.average(odds, weights=weights * COMBOS) + 1e-9)


def _start(seat: int, setup: Setup) -> HandPoint:
    chart = first_decision(setup)
    everything = np.ones(len(CELL if chart else texture_of(setup.rules.game, 0, ()).buckets))
    return HandPoint(State.start(setup), (everything,) * len(setup.stacks), chart=chart)


def _own_odds(actions: Sequence[Action], odds: Weights, taken: Action) -> Weights:
    """A hand from a file may hold actions that it would never take, so nothing is quite ruled out."""
    nearest = nearest_of_its_kind(actions, taken) or actions[-1]
    return np.asarray(odds[:, actions.index(nearest)] + 1e-4)
