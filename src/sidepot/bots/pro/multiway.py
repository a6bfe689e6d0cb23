"""A decision against several opponents: each action is valued against their ranges and their likely replies."""

from collections.abc import Mapping

import numpy as np
from msgspec.structs import replace

from sidepot.bots.bot import Policy
from sidepot.bots.pro.bands import banded
from sidepot.bots.pro.opponent_model.model import Model
from sidepot.bots.pro.ranges import HandPoint
from sidepot.bots.pro.sizes import SIZER, later_bets, usual_share
from sidepot.bots.pro.spots import RAISED, SHORT_STACK, opening_share, spot_of
from sidepot.cards.holdings import Weights
from sidepot.rules import Action
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.sizing import effective_stack, pot_within
from sidepot.solver.prizes import risk_premium

# Beating one hand makes beating the next likelier, the more so with more cards to come. By streets left.
_TOGETHER = (0.0, 0.3, 0.5, 1.0)


def multiway(point: HandPoint, own: int, models: Mapping[int, Model]) -> Policy:
    owes = bool(point.state.round.to_call(own))
    if unopened(point):
        raising, raises, calls = _opening(point, own, models)
    else:
        passive = _value(point, own, models, CALL)
        raising = _size(point, own)
        calls = _ramp(passive, 0.0, 0.02) if owes else np.ones(len(passive))
        raises = _raises(point, _value(point, own, models, raising) - np.maximum(passive, 0)) if raising else 0 * calls
    raises = raises if raising else 0 * raises
    columns = {FOLD: (1 - raises) * (1 - calls)} if owes else {}
    columns[CALL] = (1 - raises) * (calls if owes else 1)
    if raising:
        columns[raising] = raises
    return list(columns), np.stack(list(columns.values()), axis=1)


def unopened(point: HandPoint) -> bool:
    """Are there blinds, which nobody has raised?"""
    return point.state.street == 0 and point.state.round.price > 0 and not point.wagers


def _ramp(numbers: Weights, middle: float, blur: float) -> Weights:
    """Rises from 0 to 1 around `middle`, with no odds too small to matter."""
    return np.asarray(np.clip(0.5 + (numbers - middle) / (2 * blur), 0, 1).round(1))


def _opening(point: HandPoint, own: int, models: Mapping[int, Model]) -> tuple[Action | None, Weights, Weights]:
    """It raises by position, and follows limpers in only at a profit."""
    round, top = point.state.round, 1 - point.texture.standing
    limpers = sum([action.kind == "call" for _, _, action in point.state.history])
    share = opening_share(round) * 0.72**limpers if round.to_call(own) else 0.14
    if len(models) <= 3 and not limpers:
        share *= _stealing(models)
    short = effective_stack(round) <= SHORT_STACK * round.price
    in_blinds = own < 2
    big_blinds = 3 + limpers + in_blinds if limpers else 2.5 + 0.5 * in_blinds
    total = 1e18 if short else round.price * big_blinds
    raising = SIZER.bet_to(round, total)
    raises = _ramp(-top, -share, 0.02)
    calls = _ramp(_value(point, own, models, CALL), 0.02, 0.02) if limpers and not short else 0 * raises
    return raising, raises, calls if raising else np.maximum(calls, raises)


def _stealing(models: Mapping[int, Model]) -> float:
    """It opens wider against players who defend too little."""
    defending = [model.defending(RAISED) for model in models.values()]
    return float(np.clip(np.mean(defending) ** -0.3, 0.85, 1.6))


def _size(point: HandPoint, own: int) -> Action | None:
    round, street = point.state.round, point.state.street
    if round.price:
        return SIZER.bet(round, usual_share(street, point.wagers) + 0.2 * (not street and own < 2))
    # The more draws there are, the more it charges them.
    wet = float(point.texture.drawing[point.texture.buckets][point.texture.possible].mean())
    return SIZER.bet(round, 0.75 if wet > 0.25 or street != 1 else 0.5)


def _raises(point: HandPoint, gain: Weights) -> Weights:
    """A clear gain is usually taken. The rest of the time a strong hand lies in wait, and a weak one gives up."""
    round, standing = point.state.round, point.texture.standing
    if point.state.street == 0:
        return _ramp(gain, 0.03, 0.08)
    most = np.where(standing > 0.8, 0.8 if len(round.queue) > 1 else 0.95, np.where(point.texture.drawing, 0.6, 0.3))
    return np.asarray(most * _ramp(gain, 0.3 if round.price else 0.06, 0.08))


def _value(point: HandPoint, own: int, models: Mapping[int, Model], action: Action) -> Weights:
    """By bucket, in pots: what the action wins, if each opponent then folds or goes on as believed."""
    state = point.state
    texture = point.texture
    before = point.state.round
    round = before.play(action)
    wagers = point.wagers + (action.kind == "raise")
    cost, staked = before.stacks[own] - round.stacks[own], round.bets[own]
    pot = pot_within(round, staked)
    stays = []
    ranges = []
    added = 0.0
    quiet = 1.0
    for seat, model in models.items():
        weights, staying = point.range_of(seat), 1.0
        if seat in round.queue and round.to_call(seat):
            place = round.queue.index(seat)
            spot = spot_of(replace(round, queue=round.queue[place:]), state.street, wagers)
            fold, _, raising = model.odds(spot)
            weights = weights * (1 - banded(weights, fold, 0.0, 0.0)[0]) + 1e-12
            staying, quiet = max(1 - fold, 0.01), quiet * (1 - raising)
            added += staying * max(min(staked - round.bets[seat], round.stacks[seat]), 0)
        stays.append(staying)
        ranges.append(weights / weights.sum())

    stay, rivals = np.array(stays), np.array(ranges, np.float32).T
    equity = np.clip(0.5 + texture.edge @ rivals, 1e-3, 1)
    taken = float(np.prod(1 - stay))
    contested = 1 - taken
    apart = (np.prod(1 - stay + stay * equity, axis=1) - taken) / contested
    together = 1 / (1 + (1 / equity - 1) @ (stay / contested))
    left = len(state.game.streets) - 1 - state.street
    share = apart + _TOGETHER[left] * (together - apart)

    final = pot + added / contested
    later = later_bets(round, state.street, final, effective_stack(before) - staked)
    implied = later * (texture.implied @ rivals @ stay) / stay.sum()
    last = own == max(round.live)
    realised = 1.0 if not later else 1.08 if last else 0.97 if state.street == 0 and own > 1 else 0.9
    played = realised * share * final + implied - cost
    played -= (1 - share) * risk_premium(state.setup, before, cost)
    # A raise behind it drives out all but its best hands.
    played -= 0.5 * (1 - quiet) * np.maximum(played + cost, 0) * np.clip((0.6 - equity.min(axis=1)) / 0.3, 0, 1)
    within_reach = pot_within(before, before.stacks[own] + before.bets[own])
    return np.asarray((taken * (pot - cost) + contested * played) / within_reach)
