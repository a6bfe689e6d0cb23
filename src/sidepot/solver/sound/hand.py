"""Sound play at any point of a hold'em hand, from its public facts alone. Every table shares one cache of points."""

import math
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

import numpy as np

from sidepot.cards.card import UNKNOWN, Cards, mask_of
from sidepot.cards.grid import CELL
from sidepot.cards.holdings import MASKS, Weights
from sidepot.errors import IllegalError
from sidepot.ranges.replay import HandReplay
from sidepot.rules import Act, Event, Game, Setup, State
from sidepot.rules.action import CALL
from sidepot.rules.games import Phase
from sidepot.rules.sizing import effective_stack
from sidepot.solver.core.point import Point
from sidepot.solver.core.terms import Terms
from sidepot.solver.multiway.point import MultiwayPoint
from sidepot.solver.preflop.lookup.point import ChartPoint
from sidepot.solver.preflop.point import PreflopPoint
from sidepot.solver.prizes import bubble_factor, terms_of
from sidepot.solver.sound.callers import calling_range
from sidepot.solver.sound.heads_up import HeadsUpPoint
from sidepot.solver.sound.prize_call import PrizeCallPoint, is_the_last_call

FLOOR = 0.02  # the share of a range that is any two cards as a street begins, whatever the player has done
_WAR = 5  # bets and raises on a street, from which the cheap solver takes over
_RISKY = 1.1  # a bubble factor: below it, the cheap solver's roughness would cost more than counting chips does
_KEPT = 48  # points: a hand or two. They hold on to their solves, which at nine seats take 8 MB each


class _Asking(NamedTuple):
    cheap: bool
    terms: Terms


class _Stage(NamedTuple):
    state: State
    point: Point
    entering: Weights  # by seat and starting hand: the ranges that would see the flop


def has_sound_play(game: Game) -> bool:
    return game.hole_cards == 2


def sound_point(state: State, cheap: bool = False) -> Point:
    """For the seat to act, where it is to bet.

    `cheap` answers in milliseconds, and more roughly: from the nearest chart, and after the flop from buckets.
    Where the setup has prizes, values are by ICM, in big blinds at their mean worth. After the flop, two players count
    them only once one can go all-in.
    """
    if not has_sound_play(state.game) or UNKNOWN in state.board:
        raise IllegalError("sound play is for hold'em, with the board known")
    if state.phase is not Phase.BET or state.actor is None:
        raise IllegalError(f"nobody is to bet: {state.out_of_turn()}")
    terms = terms_of(state.setup)
    return _REPLAY.at(_Asking(cheap, terms), terms.setup, state.events).point


def counts_prizes(point: Point) -> bool:
    """Are its values by ICM?"""
    return bool(point.terms.prizes) and not isinstance(point, HeadsUpPoint)


def by_holding(numbers: Weights) -> Weights:
    """With a row for each of the 1,326 holdings, from a point's array, which may go by starting hand."""
    return numbers if len(numbers) == len(CELL) else numbers[CELL]


def _start(asking: _Asking, setup: Setup) -> _Stage:
    point = (ChartPoint if asking.cheap else PreflopPoint).start(asking.terms)
    return _Stage(State.start(setup), point, point.ranges)


def _after(asking: _Asking, stage: _Stage, event: Event) -> _Stage:
    state, point, entering = stage.state.apply(event), stage.point, stage.entering
    if isinstance(event, Act) and event.action.answers == "bet":
        point = point.after(event.action)
        if isinstance(point, PreflopPoint):
            entering = _entering(stage, event, point)
        if isinstance(point, HeadsUpPoint) and not point.over and _wagers(state) >= _WAR:
            point = MultiwayPoint.start(point.terms, point.round, state.board, point.ranges)
    elif state.board != stage.state.board and state.actor is not None:
        ranges = entering if isinstance(point, PreflopPoint) else point.ranges
        point = _new_street(asking.cheap, point.terms, ranges, state)
    elif state.round != stage.state.round and not point.over:  # an all-in player has been ruled out
        point = replace(point, round=state.round)
    if point.terms.prizes and state.board and not asking.cheap and not point.over:
        point = _by_prizes(point, state.board)
    return _Stage(state, point, entering)


def _entering(stage: _Stage, act: Act, after: Point) -> Weights:
    ranges, raised = stage.entering.copy(), stage.state.round.aggressor is not None
    calls = raised and act.action == CALL and CALL in stage.point.actions
    ranges[act.seat] = calling_range(stage.point, ranges[act.seat]) if calls else after.ranges[act.seat]
    return ranges


def _by_prizes(point: Point, board: Cards) -> Point:
    """The quick solve counts chips, so others take over the decisions to go all-in and to call that."""
    terms, round = point.terms, point.round
    if is_the_last_call(round):
        return PrizeCallPoint(terms, round, point.ranges, board, point)
    stack = effective_stack(round)
    if not isinstance(point, HeadsUpPoint) or point.actions[-1].to < stack:
        return point
    pairs = permutations(round.live)
    factor = max(bubble_factor(terms, round, seat, rival, stack - round.bets[seat]) for seat, rival in pairs)
    return MultiwayPoint.start(terms, round, board, point.ranges) if factor > _RISKY else point


def _new_street(cheap: bool, terms: Terms, before: Weights, state: State) -> Point:
    possible = MASKS & mask_of(state.board) == 0
    ranges = np.array([_floored(by_holding(weights) * possible, possible) for weights in before])
    if cheap or len(state.live) > 2:
        return MultiwayPoint.start(terms, state.round, state.board, ranges)
    return HeadsUpPoint(terms, state.round, ranges, state.board)


def _floored(weights: Weights, possible: Weights) -> Weights:
    # `fsum` is the same in any order, and so under any renaming of the suits.
    floored = weights + possible * (FLOOR * math.fsum(weights) / possible.sum() or 1)
    return np.asarray(floored / floored.max())


def _wagers(state: State) -> int:
    return sum(street == state.street and action.kind == "raise" for street, _, action in state.history)


_REPLAY = HandReplay(_start, _after, _KEPT)
