"""A decision before the flop in a real hand, as a table and a line for the charts."""

from typing import NamedTuple

from sidepot.coach.turns import turns_of
from sidepot.errors import SidepotError
from sidepot.rules import Action, Setup, State, View
from sidepot.rules.betting import Round
from sidepot.solver.preflop.lines import MAX_STEPS, name_of
from sidepot.solver.preflop.table import BIG_BLIND, MAX_STACK, PreflopTable


class ChartPlace(NamedTuple):
    table: PreflopTable
    line: list[str]


def chart_place(view: View) -> ChartPlace | None:
    """None where no chart has such a table: with a newcomer's blind, say, or a stack under one big blind."""
    setup, turns = view.state.setup, [turn for turn in turns_of(view)[0] if turn[1].answers == "bet"]
    if view.street or any(setup.posts) or len(turns) > MAX_STEPS:
        return None
    try:
        table = _table(setup)
        round, line = State.start(table.terms().setup).round, []
        for state, action in turns:
            if round.queue[:1] != (state.actor,):
                return None
            action = _scaled(action, setup.rules.min_bet, round)
            line.append(name_of(action, round))
            round = round.play(action)
    except SidepotError:
        return None
    return ChartPlace(table, line) if round.queue[:1] == (view.seat,) else None


def _table(setup: Setup) -> PreflopTable:
    def in_big_blinds(chips: int) -> float:
        return round(chips / setup.rules.min_bet, 2)

    seats, ante = len(setup.stacks), min(setup.antes)
    in_play = sorted(setup.stacks)[-2]  # the largest stack can lose no more
    return PreflopTable.of(
        setup.rules.game.key,
        stacks=[min(in_big_blinds(min(stack, in_play)), MAX_STACK) for stack in setup.stacks],
        ante=in_big_blinds(ante),
        big_blind_ante=in_big_blinds(sum(setup.antes) - seats * ante),
        straddle=in_big_blinds(setup.blinds[2]) if seats > 2 else 0,
    )


def _scaled(action: Action, big_blind: int, betting: Round) -> Action:
    if action.kind != "raise":
        return action
    legal = betting.legal()
    if legal.min_raise_to is None or legal.max_raise_to is None:
        return Action.call()
    return Action.raise_to(min(max(round(action.to * BIG_BLIND / big_blind), legal.min_raise_to), legal.max_raise_to))
