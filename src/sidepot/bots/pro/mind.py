"""`pro`'s opponent models and ranges, cached for one state of its memory. A new one gives the same answers."""

from typing import Any

import numpy as np

from sidepot.bots.bot import Policy
from sidepot.bots.habits import tidy
from sidepot.bots.pro.buckets.five_card_draw import draw_odds
from sidepot.bots.pro.heads_up import heads_up
from sidepot.bots.pro.learning import noted
from sidepot.bots.pro.multiway import multiway, unopened
from sidepot.bots.pro.nuts import keeping_the_nuts
from sidepot.bots.pro.opponent_model import notes as notebook
from sidepot.bots.pro.opponent_model.model import Model
from sidepot.bots.pro.preflop import imitated, preflop
from sidepot.bots.pro.ranges import HandPoint, HandReader
from sidepot.bots.pro.sizes import SIZER
from sidepot.bots.pro.translation import between_sizes
from sidepot.cards.grid import CELL
from sidepot.cards.holdings import Holdings, index_of
from sidepot.rules import Action, Public, State


class Mind:
    def __init__(self, memory: Any, imitating: bool = False) -> None:
        self.memory = memory
        self._models: dict[tuple[str, str], Model] = {}
        self._reader = HandReader(self.model_of, self._imitate if imitating else self._choose)

    def model_of(self, state: State, seat: int) -> Model:
        key = player, game = state.setup.players[seat], state.game.key
        if key not in self._models:
            stored = self.memory["notes"].get(player, {}).get(game) if self.memory else None
            self._models[key] = Model(notebook.opened(stored))
        return self._models[key]

    def bet(self, public: Public, holdings: Holdings) -> Policy:
        point = self._reader.at(public.state, public.seat)
        actions, odds = self._reader.choice(point)
        rows = CELL[index_of(holdings)] if point.chart else point.texture.locate(holdings)
        return actions, keeping_the_nuts(public.state, holdings, actions, odds[rows])

    def draw(self, holdings: Holdings) -> Policy:
        sound, disguised, disguise = draw_odds(holdings)
        rows, odds = np.arange(len(holdings)), np.zeros((len(holdings), 32))
        odds[rows, sound] = 1 - disguise
        odds[rows, disguised] += disguise
        masks = np.flatnonzero(odds.any(axis=0))
        return [Action.discard_mask(mask) for mask in masks.tolist()], odds[:, masks]

    def noted(self, state: State, seat: int, fade: float) -> dict[str, list[float]]:
        return notebook.closed(noted(self.model_of(state, seat), state, seat, fade))

    def _imitate(self, point: HandPoint) -> Policy:
        round = point.state.round
        street = point.state.street
        seat = point.state.round.queue[0]
        model = self.model_of(point.state, seat)
        if point.chart:
            return imitated(point, point.chart, model)
        bet = SIZER.bet(round, model.favourite_size(street)) or Action.call()
        return tidy(Public(point.state, seat), point.believed(model).T, [bet])

    def _choose(self, point: HandPoint) -> Policy:
        if point.state.game.hole_cards == 2 and point.state.street and point.wagers:
            return between_sizes(point, self._reader, self._decide)
        return self._decide(point)

    def _decide(self, point: HandPoint) -> Policy:
        state, own = point.state, point.state.round.queue[0]
        models = {seat: self.model_of(state, seat) for seat in state.live if seat != own}
        if point.chart:
            return preflop(point, point.chart, models)
        if len(models) > 1 or (len(state.stacks) > 2 and unopened(point) and state.round.to_call(own)):
            return multiway(point, own, models)
        return heads_up(point, own, *models.popitem())
