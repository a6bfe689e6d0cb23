from random import Random

import numpy as np
import pytest

from sidepot.cards.grid import CELL, CELL_NAMES
from sidepot.cards.holdings import INDEX
from sidepot.coach.drills.chart_edge import edge_weights, losses_of
from sidepot.coach.drills.chart_spot import ChartKey, ChartSpot
from sidepot.coach.drills.puzzle import judge
from sidepot.coach.drills.trainer import ask, deal_question, solution_at
from sidepot.coach.drills.trainer_plan import POSITIONS, STACKS, TrainerPlan
from sidepot.errors import InvalidError
from sidepot.rules.positions import seat_positions
from sidepot.solver.preflop.chart_files import shipped_tables
from sidepot.solver.preflop.table import PreflopTable


@pytest.mark.parametrize(
    ("situation", "position", "raises", "own_raises"),
    [
        ("open", "CO", {0}, 0),
        ("facing", "BTN", {1}, 0),
        ("3-bet", "CO", {2}, 1),
        ("blind", "BB", {1}, 0),
        ("shove", "SB", {0, 1}, 0),
    ],
)
def test_a_question_is_of_the_chosen_kind_and_can_be_got_wrong(situation, position, raises, own_raises):
    random = Random(1)
    for _ in range(6):
        puzzle = deal_question(TrainerPlan(positions=(position,), situations=(situation,)), random)
        view, spot = puzzle.spot.view(), puzzle.chart.spot
        raisers = [seat for _, seat, action in view.history if action.to]

        assert seat_positions(view.state.setup)[view.seat] == position
        assert len(raisers) in raises
        assert raisers.count(view.seat) == own_raises
        assert CELL_NAMES[cell := CELL[INDEX[view.hole]]] == spot.hand
        assert solution_at(spot).point.ranges[view.seat][cell] > 0.1
        assert {judge(puzzle, str(nth)).right for nth in range(len(puzzle.answers))} == {True, False}


def test_no_one_answer_passes():
    random, plan = Random(2), TrainerPlan(2, situations=("blind",))
    puzzles = [deal_question(plan, random) for _ in range(30)]

    for answer in range(len(puzzles[0].answers)):
        assert sum(judge(puzzle, str(answer)).right for puzzle in puzzles) < 24


def test_folding_aces_to_a_shove_loses_what_their_equity_is_worth():
    puzzle = ask(ChartSpot(2, 10, ante=False, shove=True, line=("allin",), hand="AA"), Random(0))

    assert puzzle.question == "The button goes all-in for 10. You have AA in the big blind."
    assert puzzle.answers == ("Fold", "Call 9")
    assert puzzle.chart.losses == (pytest.approx(0.85 * 20 - 9, abs=0.3), 0)
    assert [judge(puzzle, answer).right for answer in "01"] == [False, True]


def test_what_is_mixed_in_is_right_and_so_is_what_loses_next_to_nothing():
    odds = np.array([[0, 0.9, 0.1, 0]])
    (losses,) = losses_of(odds, np.array([[0, 1.02, 0.82, 0.92]])).tolist()

    def right(pot):
        key = ChartKey(ChartSpot(6, 100, ante=False, shove=False), tuple(odds[0]), tuple(losses), pot)
        return [key.allows(answer) for answer in range(4)]

    assert losses == pytest.approx([1, 0, 0, 0.08])
    assert right(1.5) == [False, True, True, False]
    assert right(100) == [False, True, True, True]


def test_the_edge_is_two_steps_either_side_among_hands_that_are_held():
    pairs = [CELL_NAMES.index(rank * 2) for rank in "AKQJT98"]
    strategy, held = np.tile([1.0, 0], (169, 1)), np.ones(169)
    strategy[pairs] = 0, 1

    def edge():
        return {CELL_NAMES[cell] for cell in np.flatnonzero(edge_weights(held, strategy, 1 - strategy))}

    assert edge() == {"99", "88", "77", "66"}
    held[CELL_NAMES.index("77")] = 0
    assert edge() == {"88", "66"}


@pytest.mark.parametrize("seats", POSITIONS)
def test_every_table_on_offer_ships_and_has_the_positions_on_offer(seats):
    setup = PreflopTable.of("nlhe", seats).terms().setup
    order = [*range(2, seats), 0, 1] if seats > 2 else [1, 0]

    assert tuple(seat_positions(setup)[seat] for seat in order) == POSITIONS[seats]
    for stack in STACKS:
        for ante in (0, 1):
            assert PreflopTable.of("nlhe", 2 if seats == 2 else 9, stack, big_blind_ante=ante) in shipped_tables()


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        (TrainerPlan(positions=("BB",), situations=("open",)), "the big blind never opens"),
        (TrainerPlan(2, positions=("CO",)), "a table of 2 has BTN, BB"),
    ],
)
def test_a_plan_with_no_spot_in_it_is_refused(plan, cause):
    with pytest.raises(InvalidError, match=cause):
        deal_question(plan, Random(0))
