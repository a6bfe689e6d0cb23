"""The preflop trainer's questions, from the charts that ship and from tables of shove or fold."""

import dataclasses
from random import Random

import numpy as np
from cachetools.func import lru_cache
from msgspec.structs import replace

from sidepot.cards.card import DECK, UNKNOWN, high_to_low
from sidepot.cards.grid import CELL, CELL_NAMES
from sidepot.cards.holdings import HOLDINGS
from sidepot.coach.drills.chart_edge import edge_weights, losses_of, pick_hand
from sidepot.coach.drills.chart_spot import ChartKey, ChartSpot, tolerance
from sidepot.coach.drills.puzzle import Puzzle
from sidepot.coach.drills.spot import DrillSpot
from sidepot.coach.drills.trainer_plan import POSITIONS, SHORT_STACKS, TrainerPlan
from sidepot.coach.drills.trainer_words import answer_in_words, player_name, question_in_words
from sidepot.errors import SidepotError
from sidepot.history.phh.codec import write_hand
from sidepot.rules import Act, DealHole, Hand
from sidepot.rules.positions import seat_positions
from sidepot.solver.preflop.chart import Chart, solve_chart
from sidepot.solver.preflop.chart_files import shipped_chart
from sidepot.solver.preflop.solution import PreflopSolution, read_line
from sidepot.solver.preflop.table import BIG_BLIND, PreflopTable

_TRIES = 12
_SELDOM = 0.01  # of a range: an opponent's raise that is rarer is not worth practice
_CALLING_A_SHOVE = 0.35  # of the questions in shove or fold, where the position can do either


def deal_question(plan: TrainerPlan, random: Random) -> Puzzle:
    plan.check()
    situations = [situation for situation in plan.situations if plan.positions_in(situation)]
    for _ in range(_TRIES):
        situation = random.choice(situations)
        stack = random.choice(SHORT_STACKS) if situation == "shove" else plan.stack
        table = ChartSpot(plan.seats, stack, plan.ante, shove=situation == "shove")
        order = POSITIONS[plan.seats]
        hero = order.index(random.choice(plan.positions_in(situation)))
        steps = _steps(situation, hero, plan.seats, random)
        if plan.opener:
            steps = [position == plan.opener for position in order[:hero]]
        if (solution := _played(solution_at(table), steps, random)) and (hand := _edge_hand(solution, random)):
            return ask(replace(table, line=solution.line, hand=hand), random)
    raise SidepotError("no spot came up for this drill: please try again")


def ask(spot: ChartSpot, random: Random) -> Puzzle:
    """With suits at random."""
    solution, cell = solution_at(spot), CELL_NAMES.index(spot.hand)
    odds, losses = solution.strategy[cell], losses_of(solution.strategy, solution.ev)[cell]
    key = ChartKey(spot, tuple(odds.tolist()), tuple(losses.tolist()), solution.point.round.pot / BIG_BLIND)
    answers = tuple(answer_in_words(name, solution.point.round) for name in solution.actions)
    question = question_in_words(solution, spot)
    return Puzzle(_dealt(solution, cell, random), question, answers, int(odds.argmax()), chart=key)


def solution_at(spot: ChartSpot) -> PreflopSolution:
    sizes = "shove" if spot.shove else "full"
    table = PreflopTable.of("nlhe", spot.seats, spot.stack, big_blind_ante=int(spot.ante), sizes=sizes)
    chart = _shove_chart(table) if spot.shove else shipped_chart(table)
    if chart is None:
        raise SidepotError("this sidepot has no chart for that table")
    return PreflopSolution.of(chart).after(spot.line)


@lru_cache(len(POSITIONS) * len(SHORT_STACKS) * 2)
def _shove_chart(table: PreflopTable) -> Chart:
    return solve_chart(table)


def _steps(situation: str, hero: int, seats: int, random: Random) -> list[bool]:
    """Whether each player before the decision raises, or else folds. Seats count in the order of acting."""
    if situation == "3-bet":
        raisers = hero, random.randrange(hero + 1, seats)
        return [seat in raisers for seat in range(seats)]
    opens = hero < seats - 1 and (not hero or random.random() > _CALLING_A_SHOVE)
    if situation == "open" or (situation == "shove" and opens):
        return [False] * hero
    opener = random.randrange(hero)
    return [seat == opener for seat in range(hero)]


def _played(solution: PreflopSolution, steps: list[bool], random: Random) -> PreflopSolution | None:
    """Each raise is of a size that the chart makes, or there is no such spot."""
    for raises in steps:
        if solution.point.over:
            return None
        step = "fold"
        if raises:
            choices = zip(solution.actions, solution.point.actions, solution.frequencies, strict=True)
            sizes = {name: share for name, action, share in choices if action.to and share >= _SELDOM}
            if not sizes:
                return None
            (step,) = random.choices(list(sizes), list(sizes.values()))
        solution = solution.after([step])
    return None if solution.point.over else solution


def _edge_hand(solution: PreflopSolution, random: Random) -> str | None:
    point, strategy = solution.point, solution.strategy
    wrong = losses_of(strategy, solution.ev) > tolerance(point.round.pot / BIG_BLIND)
    weights = edge_weights(point.ranges[point.seat], strategy, wrong.astype(float))
    return CELL_NAMES[pick_hand(weights, strategy, random)] if weights.any() else None


def _dealt(solution: PreflopSolution, cell: int, random: Random) -> DrillSpot:
    point, setup = solution.point, solution.point.terms.setup
    hole = high_to_low([DECK[card] for card in HOLDINGS[random.choice(np.flatnonzero(cell == CELL).tolist())]])
    names = [player_name(position) for position in seat_positions(setup)]
    names[point.seat] = "You"
    hand = Hand.start(dataclasses.replace(setup, players=tuple(names)))
    while hand.state.actor is None:
        seat = hand.state.waiting[0]
        hand = hand.apply(DealHole(seat, hole if seat == point.seat else (UNKNOWN, UNKNOWN)))
    for action in read_line(solution.chart.table, solution.line):
        assert hand.state.actor is not None
        hand = hand.apply(Act(hand.state.actor, action))
    return DrillSpot(write_hand(hand.view(point.seat)), (None,) * len(names))
