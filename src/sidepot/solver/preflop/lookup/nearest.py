"""The chart's decision that is most like a real one, and what it knows that the estimate doesn't."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TypeAlias

import numpy as np
from cachetools.func import lru_cache

from sidepot.cards.holdings import Weights
from sidepot.rules.betting import Round
from sidepot.rules.sizing import effective_stack
from sidepot.solver.core.terms import Terms
from sidepot.solver.preflop.chart_files import DEPTHS, SEATS, shipped_tables
from sidepot.solver.preflop.lookup.decisions import ChartDecision, opening_decisions
from sidepot.solver.preflop.lookup.estimate import estimated
from sidepot.solver.preflop.lookup.moves import (
    CALLS,
    FOLDS,
    MOVES,
    RAISES,
    SHOVES,
    UNLIMITED,
    LineStep,
    fading,
    scales,
    shoving,
    usual_of,
    width,
)
from sidepot.solver.preflop.matchups import COMBOS, HANDS
from sidepot.solver.preflop.table import PreflopTable

# Players and their moves, without the folds. The last is the player to act, whose move is a placeholder.
_Line: TypeAlias = tuple[tuple[int, int], ...]

_KEPT = 1024  # corrections, of 11 kB each
_TREMBLE, _RARE = 0.05, 0.005  # as a `Point` has them: of a hand's odds, and of a range
_RELUCTANCE = 1.5  # widths: what a move must gain, if the chart hardly ever makes it
_DOUBT = 0.5  # the same for a hand that never raises there, since the estimate's rivals never raise back
_STAND_INS = {FOLDS: [], CALLS: [RAISES, SHOVES], RAISES: [SHOVES, CALLS], SHOVES: [RAISES, CALLS]}


def correction(terms: Terms, start: Round, steps: Sequence[LineStep], round: Round) -> Weights:
    """Two tables by move and hand: what to add to the estimate, in `scales`, and the chart's leaning, in `width`s."""
    seat, rival = round.queue[0], round.aggressor
    stack = effective_stack(round)
    if rival is not None:
        stack = min(stack, round.stacks[rival] + round.bets[rival])
    table = nearest_table(terms, stack / max(start.price, terms.big_blind))
    depth = UNLIMITED if table.game == "lhe" else stack
    sizes = [shoving(step.to, step.usual, depth) if step.to else None for step in steps]
    moves = [CALLS if size is None else RAISES + (size > 0.5) for size in sizes]

    def of(moves: list[int]) -> Weights:
        line = [(step.seat, move) for step, move in zip(steps, moves, strict=True)] + [(seat, FOLDS)]
        behind = [((start.queue[0] - 1 - player) % len(start.stacks), move) for player, move in line]
        return _correction(table, tuple(behind))

    last = max([nth for nth, step in enumerate(steps) if step.to], default=None)
    if last is None or (size := sizes[last] or 0) in (0, 1):
        return of(moves)
    smaller, larger = (of([*moves[:last], move, *moves[last + 1 :]]) for move in (RAISES, SHOVES))
    return smaller * (1 - size) + larger * size


def nearest_table(terms: Terms, depth: float) -> PreflopTable:
    setup = terms.setup
    nearest = min(DEPTHS, key=lambda each: abs(math.log(each / max(depth, 1))))
    limited, antes = setup.rules.game.structure.limited, sum(setup.antes) >= terms.big_blind / 2
    return _table(limited, 2 if len(setup.stacks) == 2 else SEATS, nearest, antes, bool(terms.rake.percent))


@cache
def _table(limited: bool, seats: int, depth: int, antes: bool, raked: bool) -> PreflopTable:
    def distance(table: PreflopTable) -> tuple[bool, bool, float, bool, bool]:
        kind = (table.game == "lhe") != limited, len(table.stacks) != seats
        return *kind, abs(table.stacks[0] - depth), bool(table.big_blind_ante) != antes, bool(table.rake) != raked

    return min(shipped_tables(), key=distance)


@lru_cache(_KEPT)
def _correction(table: PreflopTable, line: _Line) -> Weights:
    """Here a player goes by how many act after them in the first round."""
    found = (_follow(table, _seated(simpler, len(table.stacks))) for simpler in _simpler(line))
    decision, ranges = next(filter(None, found))
    round, actions = decision.round, decision.actions
    values, odds = decision.values.astype(float), _clean(decision)
    missed = (values - estimated(table.terms(), round, actions, ranges)) / scales(round, actions)
    # The actions that a hand mixes are worth the same to it, but for what the solve left undone.
    leaning = odds + (odds > 0) * (values.max(axis=0) - values) / width(round)
    leaning -= _DOUBT * (odds == 0) * np.array([[action.kind == "raise"] for action in actions])
    leaning += fading(round, actions, usual_of(round, actions))
    held = ranges[round.queue[0]] * COMBOS
    leaning -= _RELUCTANCE * (odds == 0) * (odds @ held < _RARE * held.sum())[:, None]

    tables, moves = np.zeros((2, len(MOVES), HANDS)), _moves(decision)
    for move in MOVES:
        if move in moves:
            tables[:, move] = missed[moves.index(move)], leaning[moves.index(move)]
        elif stand_ins := [moves.index(other) for other in _STAND_INS[move] if other in moves]:
            tables[0, move], tables[1, move] = missed[stand_ins[0]], -_RELUCTANCE
    return tables


def _simpler(line: _Line) -> Iterator[_Line]:
    """The line, and ever simpler ones. Every chart has the last."""
    own, raises = line[-1][0], [nth for nth, (_, move) in enumerate(line) if move >= RAISES]
    if not raises:
        yield line[-1:] if own else ((1, CALLS), (0, FOLDS))
        return
    if line[0] == (1, CALLS):
        yield line
    # Only the small blind limps in a chart. Any other limper comes back in as a big blind does.
    limpers = {player for player, _ in line[: raises[0]]} - {line[raises[0]][0]}
    line = tuple([(player - 100 * (player in limpers), move) for player, move in line[raises[0] :]])
    own, raisers = line[-1][0], [(player, move) for player, move in line if move >= RAISES]
    needed = {own, *dict(raisers)}
    callers = [*{player: None for player, _ in line if player not in needed}]
    for kept in (callers, callers[-1:], []):
        yield tuple([(player, move) for player, move in line if player in needed or player in kept])
    for count in range(len(raisers), 0, -1):
        duel = [(own if before % 2 else raisers[-1][0], RAISES) for before in range(count - 1, 0, -1)]
        yield (*duel, raisers[-1], line[-1])


def _seated(line: _Line, seats: int) -> _Line:
    """With each player as near to their own place as the order in which they came in allows."""
    players, places = [*dict(line)], {}
    place = seats
    for nth, player in enumerate(players):
        place = places[player] = min(max(player, len(players) - 1 - nth), place - 1)
    return tuple([(places[player], move) for player, move in line])


def _follow(table: PreflopTable, line: _Line) -> tuple[ChartDecision, Weights] | None:
    """The decision at the line's end, with every seat's range, if the chart has it."""
    order = _order(table)
    if min(line)[0] < 0:
        return None
    decisions, node = opening_decisions(table, len(order) - 1 - line[0][0]), 0
    ranges = np.ones((len(order), HANDS))
    for place, move in line:
        while (decision := decisions.get(node)) and decision.round.queue[0] != order[~place]:
            node = decision.children[0]
        if not decision:
            return None
        if move == FOLDS:
            break
        moves = _moves(decision)
        if not (like := [each for each in ([move] if move == CALLS else [move, RAISES, SHOVES]) if each in moves]):
            return None
        nth, seat = moves.index(like[0]), order[~place]
        weights = ranges[seat] * _clean(decision)[nth]
        if weights @ COMBOS < _RARE * (ranges[seat] @ COMBOS):
            weights = ranges[seat] * (decision.odds[nth].astype(float) + 1e-12)
        ranges[seat], node = weights / weights.max(), decision.children[nth]
    return decision and (decision, ranges)


@cache
def _order(table: PreflopTable) -> tuple[int, ...]:
    return table.openings()[0].queue


def _moves(decision: ChartDecision) -> list[int]:
    usual = usual_of(decision.round, decision.actions)
    kinds = {"fold": FOLDS, "call": CALLS}
    return [kinds.get(action.kind, RAISES if action.to == usual else SHOVES) for action in decision.actions]


def _clean(decision: ChartDecision) -> Weights:
    """By action and hand: the odds without the trembles."""
    odds = np.where(decision.odds < _TREMBLE, 0, decision.odds.astype(float))
    return np.asarray(odds / odds.sum(axis=0))
