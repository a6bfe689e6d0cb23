"""Taking notes on a finished hand, from its public events alone."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sidepot.bots.pro.charts import decision_after, first_decision
from sidepot.bots.pro.opponent_model import gears
from sidepot.bots.pro.opponent_model.model import Model
from sidepot.bots.pro.opponent_model.notes import FADING, Notes
from sidepot.bots.pro.ranges import texture_of, tiers
from sidepot.bots.pro.spots import OPTION, SpotKind, size_class, spot_of
from sidepot.cards.card import UNKNOWN
from sidepot.rules import FACES, Act, State

_BIG_LOSS = 25  # big blinds, or a quarter of that in a limit game
_PASSING = 0.7  # how far a change of gear is kept out of the usual habits. The rest lets a lasting one become usual
_LATER_WEIGHT = 0.3  # a hand's later decisions follow from the same cards, so they say less about the gear


class _Decision(NamedTuple):
    seat: int
    before: State
    spot: SpotKind
    move: int  # fold, call or raise
    size: int | None


@lru_cache(maxsize=4)
def _decisions(finished: State) -> list[_Decision]:
    state = State.start(finished.setup)
    wagers, chart = 0, first_decision(finished.setup)
    decisions = []
    for event in finished.events:
        after = state.apply(event)
        if isinstance(event, Act) and event.action.answers == "bet":
            move = ("fold", "call", "raise").index(event.action.kind)
            spot = chart.spot if chart and not state.street else spot_of(state.round, state.street, wagers)
            chart = chart and decision_after(chart, event.action)
            size = size_class(state.round, state.street, event.action.to) if move == 2 else None
            decisions.append(_Decision(event.seat, state, spot, move if spot.odds[move] else 1, size))
            wagers += move == 2
        state, wagers = after, wagers if after.step == state.step else 0
    return decisions


def noted(model: Model, state: State, seat: int, fade: float) -> Notes:
    """The model's notes, after one more hand by the player in `seat`."""
    notes = {key: numbers * (fade if key in FADING else 1) for key, numbers in model.notes.items()}
    own = [decision for decision in _decisions(state) if decision.seat == seat]
    likelihood = np.ones(len(gears.LEANINGS))
    chances = gears.chances(notes)
    for nth, (_, before, spot, move, size) in enumerate(own):
        notes["seen"][spot.kind, move] += 1
        if size is not None:
            notes["sizes"][int(before.street > 0), size] += 1
        odds = gears.LEANINGS * (model.usual_leaning[spot.kind] * spot.odds)
        odds /= odds.sum(axis=1, keepdims=True)
        in_gear = (chances @ odds + 1e-9) / (odds[gears.USUAL] + 1e-9)
        notes["usual"][spot.kind] += in_gear**_PASSING * spot.odds
        likelihood *= odds[:, move] ** (_LATER_WEIGHT if nth else 1)

    early = [decision for decision in own if not decision.before.street]
    entered = any(move == 2 or (move == 1 and spot.kind != OPTION) for _, _, spot, move, _ in early)
    notes["hands"] += bool(early), entered, any(decision.move == 2 for decision in early)
    for _, actor, action in state.history:
        if actor == seat and action.kind == "discard":
            notes["draws"] += 1, not action.cards
    if state.shown[seat] and seat in state.live and len(state.live) > 1 and UNKNOWN not in state.shown[seat]:
        _note_showdown(notes, state, seat)

    lost = (state.setup.stacks[seat] - state.stacks[seat]) / state.setup.rules.min_bet
    gears.advance(notes, likelihood, lost >= _BIG_LOSS / (4 if state.game.structure.limited else 1))
    notes["met"] += 1
    return notes


def _note_showdown(notes: Notes, state: State, seat: int) -> None:
    game = state.game
    hole = np.array([state.shown[seat]], np.uint8)
    decisions = _decisions(state)
    if state.faces[seat]:
        street = int(game.draws)  # of the last face
        texture = texture_of(game, street, ())
        tier = tiers(texture, game.draws, street)[texture.locate(hole)[0]]
        notes["faces"][FACES.index(state.faces[seat]), tier] += 1

    # Only a bet that ended the betting is a fair sample: after any other, the weak hands had a chance to leave.
    bet = next((decision for decision in reversed(decisions) if decision.move == 2), None)
    last_street = decisions[-1].before.street if decisions else 0
    if bet and bet.seat == seat and bet.before.street == last_street and (last_street or not game.draws):
        texture = texture_of(game, last_street, bet.before.board)
        notes["called"] += 1, texture.standing[texture.locate(hole)[0]] < 0.5
