"""Decisions before a hold'em flop: the charts' answer, to the ranges that the notes suggest."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from sidepot.bots.bot import Policy
from sidepot.bots.pro.charts import Charted
from sidepot.bots.pro.opponent_model.model import Model
from sidepot.bots.pro.opponent_model.preflop import believed_odds, stretched
from sidepot.bots.pro.ranges import HandPoint
from sidepot.bots.pro.sizes import SIZER
from sidepot.bots.pro.spots import RAISED
from sidepot.cards.holdings import Weights
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.sizing import effective_stack, pot_after_call
from sidepot.solver.preflop.lookup.point import ChartPoint
from sidepot.solver.preflop.matchups import COMBOS
from sidepot.solver.preflop.menu import entered

_MOST_BELIEF = 0.95  # in a rival's range by the notes. The rest of it stays as the charts have it
_LEAST_ODDS = 0.05
_WHIM = 0.002  # how often a likeness takes an action that its player is believed never to take
_EDGE, _DEEP = 0.12, 15  # of the pot: the most that a flop is worth beyond its sound value, with so many pots behind
_MOST_RERAISES = 1.2  # times the charts': more would have to fold to a shove
_STEALING = 3  # rivals, at the most


def preflop(point: HandPoint, chart: Charted, models: Mapping[int, Model]) -> Policy:
    sound, round = chart.point, point.state.round
    known = [seat for seat in entered(round) if seat in models and models[seat].acquaintance]
    ranges = sound.ranges.copy()
    for seat in known:
        belief = _MOST_BELIEF * models[seat].acquaintance
        mixed = belief * point.starting_hands(seat) + (1 - belief) * ranges[seat]
        ranges[seat] = mixed / mixed.max()
    read = replace(sound, ranges=ranges) if known else sound
    odds = read.strategy
    if len(round.stacks) > 2:  # heads-up the charts play most hands already
        rivals = [models[seat] for seat in known] or list(models.values())
        odds = _seeing_more_flops(read, float(np.mean([model.unsoundness for model in rivals])))
    if not chart.kinds[:, 2].any() or not any(model.acquaintance for model in models.values()):
        return sound.actions, odds

    nth, held = int(chart.kinds[:, 2].argmax()), ranges[sound.seat] * COMBOS
    share = float(np.average(odds[:, nth], weights=held))
    if point.wagers and sound.actions[nth].to < effective_stack(round):
        share = min(share, _MOST_RERAISES * float(sound.frequencies[nth]))
    elif not point.wagers and len(models) <= _STEALING and len(round.active) == len(round.live):
        keenness = float(np.mean([model.defending(RAISED) for model in models.values()])) ** -0.3
        share *= min(max(keenness, 0.85), 1.6 if len(round.stacks) > 2 else 1.2)
    return sound.actions, _raising(read, odds, nth, min(share, 1.0))


def imitated(point: HandPoint, chart: Charted, model: Model) -> Policy:
    """Every action has a range, so that one who follows this player's is never at a loss."""
    round, sound = point.state.round, chart.point
    fold, call, raising = believed_odds(chart, model, point.starting_hands(sound.seat))
    columns = {FOLD: fold, CALL: call} if round.to_call(sound.seat) else {CALL: fold + call}
    raises = [(nth, action) for nth, action in enumerate(sound.actions) if action.kind == "raise"]
    if raises and (size := model.odd_size_early):
        columns[SIZER.bet(round, size) or raises[0][1]] = raising
    elif raises:
        split = sound.strategy[:, raises[0][0] :] + 1e-9 * sound.frequencies[raises[0][0] :] + 1e-18
        for (_, action), odds in zip(raises, split.T / split.sum(axis=1), strict=True):
            columns[action] = raising * odds
    for action, odds in columns.items():
        if action != FOLD and odds.max() < _WHIM:
            columns[action] = _WHIM * chart.likelihood(action)
    table = np.stack(list(columns.values()), axis=1)
    return list(columns), table / table.sum(axis=1, keepdims=True)


def _seeing_more_flops(point: ChartPoint, unsoundness: float) -> Weights:
    """The point's odds, where a hand that loses little by playing on does so against those who play badly later."""
    round, odds = point.round, point.strategy
    pot = pot_after_call(round)
    depth = (effective_stack(round) - round.price) / pot
    edge = _EDGE * unsoundness * min(max(depth / _DEEP, 0), 1) * pot / point.terms.big_blind
    if not edge or point.actions[0] != FOLD:
        return odds
    cheapest = point.values[:, 1 : max(len(point.actions) - 1, 2)]  # a call or the usual raise, and no shove
    joining = odds[:, 0] * np.clip(2 + 2 * cheapest.max(axis=1) / (edge * point.chip_worth), 0, 1)
    odds = odds.copy()
    odds[:, 0] -= joining
    odds[np.arange(len(odds)), 1 + cheapest.argmax(axis=1)] += joining
    return odds


def _raising(point: ChartPoint, odds: Weights, nth: int, share: float) -> Weights:
    """The odds, with this share of the range making one raise. A hand that gives it up does the next best thing."""
    raises = stretched(odds[:, nth], point.ranges[point.seat], share)
    others = odds + 1e-9 * (np.arange(len(point.actions)) == point.values[:, :nth].argmax(axis=1)[:, None])
    others[:, nth] = 0
    odds = others * ((1 - raises) / others.sum(axis=1))[:, None]
    odds[:, nth] = raises
    odds[odds < _LEAST_ODDS] = 0
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))
