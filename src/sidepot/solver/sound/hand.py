"""Sound play at any point of a hold'em hand, from its public facts alone. Every table shares one cache of points."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sidepot.cards.card import UNKNOWN, mask_of
from sidepot.cards.grid import CELL
from sidepot.cards.holdings import MASKS, Weights
from sidepot.errors import IllegalError
from sidepot.ranges.replay import HandReplay
from sidepot.rules import Act, Event, Game, Setup, State
from sidepot.rules.games import Phase
from sidepot.solver.core.point import Point
from sidepot.solver.core.terms import Terms
from sidepot.solver.multiway.point import MultiwayPoint
from sidepot.solver.preflop.lookup.point import ChartPoint
from sidepot.solver.preflop.point import PreflopPoint
from sidepot.solver.sound.heads_up import HeadsUpPoint
from sidepot.solver.sound.prize_call import PrizeCallPoint, ends_the_betting

FLOOR = 0.02  # the share of a range that is any two cards as a street begins, whatever the player has done
_WAR = 5  # bets and raises on a street, from which the cheap solver takes over
_KEPT = 256  # points


class _Asking(NamedTuple):
    cheap: bool
    prizes: tuple[float, ...]


class _Stage(NamedTuple):
    state: State
    point: Point


def has_sound_play(game: Game) -> bool:
    return game.hole_cards == 2


def sound_point(state: State, cheap: bool = False, prizes: Sequence[float] = ()) -> Point:
    """For the seat to act, where it is to bet.

    `cheap` answers in milliseconds, and more roughly: from the nearest chart, and after the flop from buckets.
    `prizes` are those still to be paid, where every player left is at the table. Values are then by ICM, in big blinds
    at their mean worth. After the flop, two players count them only once one is asked for the last chip.
    """
    if not has_sound_play(state.game) or UNKNOWN in state.board:
        raise IllegalError("sound play is for hold'em, with the board known")
    if state.phase is not Phase.BET or state.actor is None:
        raise IllegalError(f"nobody is to bet: {state.out_of_turn()}")
    # A history knows its rake and its second boards only afterwards.
    setup = replace(state.setup, players=("",) * len(state.stacks), rake=0, pot_rakes=(), runs=1)
    return _REPLAY.at(_Asking(cheap, at_stake(setup, prizes)), setup, state.events).point


def at_stake(setup: Setup, prizes: Sequence[float]) -> tuple[float, ...]:
    """What each place pays beyond the last, scaled to the big blinds in play. Empty where chips are all that count."""
    seats = len(setup.stacks)
    paid = [*prizes, *[0] * seats][:seats]
    above = [prize - paid[-1] for prize in paid if prize > paid[-1]]
    if len(above) < 2:
        return ()
    return tuple(prize / sum(above) * sum(setup.stacks) / setup.rules.min_bet for prize in above)


def by_holding(numbers: Weights) -> Weights:
    """With a row for each of the 1,326 holdings, from a point's array, which may go by starting hand."""
    return numbers if len(numbers) == len(CELL) else numbers[CELL]


def _start(asking: _Asking, setup: Setup) -> _Stage:
    terms = Terms(setup, prizes=asking.prizes)
    return _Stage(State.start(setup), (ChartPoint if asking.cheap else PreflopPoint).start(terms))


def _after(asking: _Asking, stage: _Stage, event: Event) -> _Stage:
    state, point = stage.state.apply(event), stage.point
    if isinstance(event, Act) and event.action.answers == "bet":
        point = point.after(event.action)
        if isinstance(point, HeadsUpPoint) and not point.over and _wagers(state) >= _WAR:
            point = MultiwayPoint.start(point.terms, point.round, state.board, point.ranges)
        elif point.terms.prizes and type(point) is HeadsUpPoint and not point.over and ends_the_betting(point.round):
            point = PrizeCallPoint(point.terms, point.round, point.ranges, point.board)
    elif state.board != stage.state.board and state.actor is not None:
        point = _new_street(asking.cheap, point, state)
    elif state.round != stage.state.round and not point.over:  # an all-in player has been ruled out
        point = replace(point, round=state.round)
    return _Stage(state, point)


def _new_street(cheap: bool, before: Point, state: State) -> Point:
    possible = MASKS & mask_of(state.board) == 0
    ranges = np.array([_floored(by_holding(weights) * possible, possible) for weights in before.ranges])
    if cheap or len(state.live) > 2:
        return MultiwayPoint.start(before.terms, state.round, state.board, ranges)
    return HeadsUpPoint(before.terms, state.round, ranges, state.board)


def _floored(weights: Weights, possible: Weights) -> Weights:
    # `fsum` is the same in any order, and so under any renaming of the suits.
    floored = weights + possible * (FLOOR * math.fsum(weights) / possible.sum() or 1)
    return np.asarray(floored / floored.max())


def _wagers(state: State) -> int:
    return sum(street == state.street and action.kind == "raise" for street, _, action in state.history)


_REPLAY = HandReplay(_start, _after, _KEPT)
