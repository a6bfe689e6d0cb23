"""The row of seats: each turn so far, the present one, and those to come if everyone folds. It takes no solving."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from sidepot.rules import Action, State
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.betting import Round
from sidepot.rules.positions import POSITION_NAMES, seat_positions
from sidepot.solver.preflop.lines import name_of
from sidepot.solver.preflop.menu import menu
from sidepot.solver.preflop.table import BIG_BLIND, PreflopTable
from sidepot.web.study.charts.links import chart_url


class StripMove(NamedTuple):
    name: str  # as in a line
    words: str
    tone: str  # a colour of css/solver.css
    address: str
    taken: bool = False


class StripTurn(NamedTuple):
    position: str
    meaning: str
    stack: str  # behind, in big blinds
    when: str  # "past", "now" or "later"
    address: str
    moves: list[StripMove]


def turns(table: PreflopTable, line: Sequence[Action]) -> list[StripTurn]:
    terms, found, names = table.terms(), list[StripTurn](), list[str]()
    round, positions = State.start(terms.setup).round, seat_positions(terms.setup)
    while round.queue:
        seat, taken = round.queue[0], line[len(names)] if len(names) < len(line) else None
        when = "past" if taken else "now" if len(names) == len(line) else "later"
        actions = menu(round, terms.shove)
        if taken and taken not in actions:
            actions = sorted([*actions, taken], key=lambda action: (action.kind != "fold", action.to))
        moves = [move(table, names, round, action)._replace(taken=action == taken) for action in actions]
        position, stack = positions[seat], in_big_blinds(round.stacks[seat])
        found.append(StripTurn(position, POSITION_NAMES.get(position, ""), stack, when, chart_url(table, names), moves))
        step = taken or (FOLD if round.to_call(seat) else CALL)
        names.append(name_of(step, round))
        round = round.play(step)
    return found


def names_of(table: PreflopTable, line: Sequence[Action]) -> list[str]:
    rounds = accumulate(line, Round.play, initial=State.start(table.terms().setup).round)
    return list(map(name_of, line, rounds))


def move(table: PreflopTable, before: Sequence[str], round: Round, action: Action) -> StripMove:
    name = name_of(action, round)
    if action.kind == "raise":
        words, tone = ("All-in", "large-bet") if name == "allin" else (name.capitalize(), "small-bet")
    else:
        limp = name == "call" and round.aggressor is None
        words, tone = "Limp" if limp else name.capitalize(), "folding" if name == "fold" else "calling"
    return StripMove(name, words, tone, chart_url(table, [*before, name]))


def in_big_blinds(chips: int) -> str:
    return f"{chips / BIG_BLIND:g}"
