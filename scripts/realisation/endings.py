"""The common ways to come to a heads-up flop, with the ranges that sound play brings."""

from collections.abc import Iterator
from typing import NamedTuple

from sidepot.cards.holdings import Weights
from sidepot.errors import IllegalError
from sidepot.rules.betting import Round
from sidepot.solver.preflop.chart import solve_chart
from sidepot.solver.preflop.solution import PreflopSolution
from sidepot.solver.preflop.table import PreflopTable

_ACTIONS = {"f": "fold", "c": "call", "r": "raise"}
# By the number of seats, with a letter for each action.
_LINES = {
    6: (
        *("rffffc", "fffrfc", "ffffrc", "ffrcff", "frffcf"),  # one raise
        *("ffffcc", "ffffcrc", "cffrffc"),  # a limp
        *("fffrrfc", "ffrrffc", "rffffrc", "ffffrrc"),  # a 3-bet
        *("fffrfrrc", "ffrrffrc"),  # a 4-bet
    ),
    2: ("rc", "rrc"),
}
_STACKS = {"nlhe": (12, 25, 50, 100, 250), "lhe": (100,)}
_ROUGH = 3  # bb/100: the ranges need not be finely solved


class Ending(NamedTuple):
    name: str
    round: Round  # as the betting ends
    ranges: Weights  # out of position and in it, by hand


def endings(game: str) -> Iterator[Ending]:
    for stack in _STACKS[game]:
        for seats, lines in _LINES.items():
            solution = PreflopSolution.of(solve_chart(PreflopTable.of(game, seats, stack), _ROUGH))
            for line in lines:
                try:
                    point = solution.after([_ACTIONS[letter] for letter in line]).point
                except IllegalError:  # the stacks ran out
                    continue
                if point.over and point.round.contested:
                    yield Ending(f"{stack}-{seats}-{line}", point.round, point.ranges[list(point.round.live)])
