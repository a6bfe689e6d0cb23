"""A preflop solution in the terminal."""

from typing import Any

import numpy as np
from rich.console import Console

from sidepot.cards.grid import CELL
from sidepot.cards.holdings import Weights
from sidepot.cards.ranges import Range, write_range
from sidepot.cli.output import console, table
from sidepot.cli.study.action_grid import coloured_grid, is_colourful, legend, lettered_grid
from sidepot.rules.positions import seat_positions
from sidepot.solver.preflop.solution import PreflopSolution

_SELDOM = 0.005  # a hand that comes this way less often is left out


def show_preflop(solution: PreflopSolution) -> None:
    screen = console()
    after = f" after {', '.join(solution.line)}" if solution.line else ""
    if solution.point.over:
        _show_ending(screen, solution, after)
    else:
        _show_decision(screen, solution, after)
    unit = "in prizes for every 100 hands" if solution.chart.table.payouts else "bb/100"
    screen.print(f"\n Gap: no seat gains over {solution.gap:.2f} {unit} by a best response. {solution.seconds:,.1f} s.")


def ending(solution: PreflopSolution) -> dict[str, Any]:
    """For a line that ends the betting: a decision's keys, left empty, and what the flop starts from."""
    point = solution.point
    positions, big_blind = seat_positions(point.terms.setup), point.terms.big_blind
    return {
        "position": None,
        "line": solution.line,
        "actions": [],
        "frequencies": [],
        "hands": {},
        "gap": solution.gap,
        "seconds": solution.seconds,
        "pot": point.round.pot / big_blind,
        "stacks": {positions[seat]: point.round.stacks[seat] / big_blind for seat in point.round.live},
        "ranges": {positions[seat]: write_range(solution.range(positions[seat])) for seat in point.round.live},
    }


def _show_decision(screen: Console, solution: PreflopSolution, after: str) -> None:
    point, names, shares = solution.point, solution.actions, solution.frequencies
    held = point.ranges[point.seat]
    cells = [odds if weight >= _SELDOM else None for odds, weight in zip(solution.strategy, held, strict=True)]
    screen.print(f"\n {solution.position} to act{after}. Pot {point.round.pot / point.terms.big_blind:g} bb.")
    screen.print(legend(point.actions, names, shares), "\n", sep="")
    screen.print(coloured_grid(point.actions, cells) if is_colourful(screen) else lettered_grid(names, cells))
    ranges = table("Action", ">How often", "Range")
    for name, share, odds in zip(names, shares, solution.strategy.T, strict=True):
        ranges.add_row(name, f"{share:.1%}", _in_words(held * odds))
    screen.print(ranges)


def _show_ending(screen: Console, solution: PreflopSolution, after: str) -> None:
    facts, point = ending(solution), solution.point
    screen.print(f"\n The betting is over{after}. Pot {facts['pot']:g} bb.\n")
    players = table("Position", ">Stack", "Range")
    for seat, (position, stack) in zip(point.round.live, facts["stacks"].items(), strict=True):
        players.add_row(position, f"{stack:g}", _in_words(point.ranges[seat]))
    screen.print(players)


def _in_words(weights: Weights) -> str:
    rounded = np.round(weights, 2)
    return write_range(Range(rounded[CELL])) if rounded.any() else "none"
