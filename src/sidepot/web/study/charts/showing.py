"""What the page shows at one point of a line."""

from typing import Any

import numpy as np
from django.urls import reverse
from django.utils.http import urlencode

from sidepot.cards.grid import CELL
from sidepot.cards.holdings import Weights
from sidepot.cards.ranges import Range, write_range
from sidepot.rules.action import CALL
from sidepot.rules.betting import Round
from sidepot.rules.positions import seat_positions
from sidepot.solver.preflop.matchups import COMBOS
from sidepot.solver.preflop.solution import PreflopSolution
from sidepot.solver.preflop.table import PreflopTable
from sidepot.web.study.charts import strip
from sidepot.web.study.charts.links import chart_query


def decision(table: PreflopTable, solution: PreflopSolution) -> dict[str, Any]:
    point, line = solution.point, solution.line
    round, legal = point.round, point.round.legal()
    moves = [strip.move(table, line, round, action) for action in point.actions]
    weights, odds = _scaled(point.ranges[point.seat]), point.strategy
    going_on = odds[:, [move.name != "fold" for move in moves]].sum(axis=1)
    ranges = {"": _range(f"{point.position} plays on with", weights * going_on)}
    ranges |= {
        move.name: _range(f"{point.position}: {move.words}", weights * odds[:, nth]) for nth, move in enumerate(moves)
    }
    least, most = legal.min_raise_to or 0, legal.max_raise_to or 0
    return {
        "position": point.position,
        "to_call": strip.in_big_blinds(legal.to_call) if legal.to_call else "",
        "moves": [(move, 100 * share) for move, share in zip(moves, point.frequencies.tolist(), strict=True)],
        "limp": None if CALL in point.actions else strip.move(table, line, round, CALL),
        "sizes": (strip.in_big_blinds(least), strip.in_big_blinds(most)) if most > least else None,
        "views": [("", "Mix", ""), *((move.name, move.words, move.tone) for move in moves), ("value", "Value", "")],
        "grid": {
            "actions": [{"key": move.name, "name": move.words, "colour": f"var(--{move.tone})"} for move in moves],
            "weights": _listed(weights),
            "odds": _listed(odds),
            "values": _listed(point.values),
            "ranges": ranges,
        },
    }


def ending(table: PreflopTable, solution: PreflopSolution) -> dict[str, Any]:
    point, positions = solution.point, seat_positions(solution.chart.terms.setup)
    round, held = point.round, {positions[seat]: _scaled(point.ranges[seat]) for seat in point.round.live}
    players = list(held)
    if len(players) == 1:
        outcome = f"{players[0]} wins the pot"
    else:
        outcome = f"{', '.join(players[:-1])} and {players[-1]} {'see the flop' if round.contested else 'show down'}"
    query = urlencode({"chart": chart_query(table, solution.line)})
    return {
        "outcome": outcome,
        "solver": f"{reverse('solver:new')}?{query}" if is_heads_up_flop(round) else "",
        "multiway": len(players) > 2 and round.contested,
        "views": [(position, position, "") for position in players],
        "grid": {
            "held": {position: _listed(weights) for position, weights in held.items()},
            "ranges": {position: _range(f"{position} has", weights) for position, weights in held.items()},
        },
    }


def is_heads_up_flop(round: Round) -> bool:
    return not round.queue and len(round.live) == 2 and round.contested


def as_text(weights: Weights) -> str:
    return write_range(Range(np.round(weights, 2)[CELL]))


def _scaled(weights: Weights) -> Weights:
    """So that the likeliest hand has a weight of 1."""
    return np.asarray(weights / weights.max())


def _range(title: str, weights: Weights) -> dict[str, str]:
    combos = float(weights @ COMBOS)
    size = f"{combos / COMBOS.sum():.1%} of all hands, {combos:,.0f} combinations"
    return {"title": title, "size": size, "text": as_text(weights)}


def _listed(numbers: Weights) -> Any:
    return np.round(numbers.astype(np.float64), 4).tolist()
