"""The multiway solve after the flop plays textbook poker, and answers any legal spot."""

import random

import numpy as np
import pytest

from sidepot.cards.card import write_cards
from sidepot.cards.holdings import HOLDINGS
from sidepot.rules.action import CALL, FOLD
from tests.solver.multiway.spots import BLIND, CALLER, OPENER, after, row, share, spot


def raised_pot(board, players, **table):
    return spot(board, [BLIND, OPENER] + [CALLER] * (players - 2), **table)


def test_the_raiser_bets_less_often_into_more_players():
    two, three, five = (share(after(raised_pot("Ks7d2c", players), "x"), "raise") for players in (2, 3, 5))
    assert two > three > five
    assert two > 0.6 > 0.3 > five


def test_nobody_bets_into_four_players_with_no_pair_and_no_draw():
    point = after(raised_pot("Jh9h4c", 5), "x")
    assert [share(point, "raise", holding) for holding in ("As2s", "6d5d", "Ad3d", "5s5d")] == [0] * 4


def test_sets_and_nut_draws_go_on_against_a_bet_and_air_folds():
    point = after(raised_pot("Jh9h4c", 3), "x", 560)
    assert [share(point, "fold", holding) for holding in ("JsJd", "4s4d", "Js9s", "AhKh", "Ah2h", "QhTh")] == [0] * 6
    assert min(share(point, "fold", holding) for holding in ("As2s", "6d5d", "2s2d")) > 0.9


def test_air_and_bottom_pair_fold_to_a_bet_and_a_raise():
    point = after(raised_pot("Jh9h4c", 3), "x", 560, 1700)
    assert [share(point, "fold", holding) for holding in ("As2s", "5s4s", "7s7d")] == [1] * 3
    assert [share(point, "fold", holding) for holding in ("JsJd", "9s9d", "4s4d", "QhTh")] == [0] * 4


def test_the_first_of_nine_limpers_mostly_checks_and_the_last_bets_a_set():
    start = spot("Jh9h4c2s", ["random"] * 9, paid=100, game="lhe")
    last = after(start, *"x" * 8)
    assert share(start, "raise") < 0.25
    assert share(last, "raise", "4s4d") == 1


@pytest.mark.parametrize("line", [(400,), (400, 1500), (9750, "x"), (100, 200, 300, 400, 500, 600, 9750)])
def test_the_nuts_never_fold_even_if_they_are_the_nuts_only_by_their_blocker(line):
    point = after(raised_pot("Kh9h4c2h7s", 3), *line)
    for holding in ("AhQh", "Ah3h"):
        assert share(point, "fold", holding) == 0
        assert point.values[row(holding), 1] > 0


@pytest.mark.parametrize(("board", "players"), [("Jh9h4c2s", 3), ("5hAh3cAs3d", 5)])
def test_a_bet_3_percent_larger_barely_changes_how_much_of_a_range_folds(board, players):
    start = after(raised_pot(board, players, stacks=3000), "x")
    sizes = [round(0.4 * start.round.pot * 1.03**step) for step in range(4)]  # from one of the menu's to past its reach
    folds = [share(after(start, size), "fold") for size in sizes]
    assert np.abs(np.diff(folds)).max() < 0.1


def test_the_bubble_folds_more_than_chips_would():
    table = {"stacks": [4000, 1000, 100], "board": "Jh9h4c2s", "ranges": [BLIND] * 3}
    chips, prizes = (after(spot(**table, prizes=prizes), 1000) for prizes in ((), (50, 50)))
    assert share(prizes, "fold", "AsJd") >= share(chips, "fold", "AsJd") == 0
    assert prizes.values[row("AsJd"), 1] / prizes.terms.big_blind_worth < chips.values[row("AsJd"), 1]


def test_a_range_that_the_board_rules_out_stands_for_any_two_cards():
    empty, whole = (spot("AsAdAc2h2d", [first, "KK", "QQ"], stacks=200) for first in ("AA", "random"))
    assert np.array_equal(empty.values, whole.values)


@pytest.mark.parametrize("seed", range(6))
def test_any_legal_line_has_odds_and_finite_values_for_every_holding(seed):
    draw, game = random.Random(seed), ("nlhe", "lhe", "plhe", "spread")[seed % 4]
    players, board = draw.choice([2, 3, 3, 4, 5]), write_cards(draw.sample(range(52), draw.choice([4, 5])))
    ranges = np.zeros((players, len(HOLDINGS)))
    for weights in ranges:
        weights[draw.sample(range(len(HOLDINGS)), draw.choice([1, 5, 300]))] = draw.choice([1e-200, 1])
    stacks = [draw.choice([1, 7, 300, 10**9]) for _ in range(players)]
    point = spot(
        board, ranges, stacks, paid=draw.choice([2, 40]), game=game, big_blind=2, prizes=(5, 3) * (seed % 3 == 0)
    )
    for _ in range(4):
        if point.over:
            break
        assert np.isfinite(point.values).all()
        assert np.allclose(point.strategy.sum(axis=1), 1)
        assert point.frequencies.sum() == pytest.approx(1)
        assert [action.to for action in point.actions] == sorted(action.to for action in point.actions)
        raises = [point.round.legal().raise_near(total) for total in (1, draw.randrange(100), 10**10)]
        point = point.after(draw.choice([FOLD, CALL, CALL, *raises]))
