"""Sentences that a strong player would not quarrel with."""

import re

import pytest

from sidepot import Action
from sidepot.coach.advice import hint
from sidepot.coach.grades import grade
from tests.coach.spots import six_handed

STRANGERS = [None] * 6
CHECKED_DOWN = "fold, fold, fold, raise 25, fold, call" + ", check" * 4


def test_a_hand_that_is_too_weak_to_re_raise_is_not_said_to_be_ahead():
    decision = grade(six_handed("9h9d", "fold, raise 30, fold, raise 96"), STRANGERS, Action.raise_to(560))

    assert decision.erred
    assert "%" not in decision.why


def test_a_limp_that_costs_little_is_still_told_not_to_limp():
    assert "don't limp" in grade(six_handed("KdJd", "fold"), STRANGERS, Action.call()).why


@pytest.mark.slow
def test_seven_high_is_not_told_to_aim_for_a_showdown_nor_to_wait_for_a_raiser_who_has_given_up():
    why = grade(six_handed("7d4h", CHECKED_DOWN, "5h8cQhKdAs"), STRANGERS, Action.call()).why

    assert "seven high" in why
    assert "showdown" not in why
    assert "raiser" not in why


@pytest.mark.slow
def test_a_stray_hand_with_next_to_no_chance_is_not_worth_most_of_the_pot():
    betting = "fold, raise 30, call, fold, call, fold, check, check, bet 60, call, fold, check"
    view = six_handed("8d2d", betting, "9hKd3cJc")

    assert max(choice.ev_bb for choice in hint(view, STRANGERS).choices) < 0.25 * view.pot / view.big_blind


@pytest.mark.slow
def test_two_pair_that_checks_is_not_told_that_few_worse_hands_would_pay():
    view = six_handed("Kh9d", "fold, fold, fold, raise 30, call, fold, bet 70, call", "9hKsTd2d")

    assert "usually ahead" in grade(view, STRANGERS, Action.call()).why


@pytest.mark.slow
def test_three_of_a_kind_with_a_draw_is_not_spoken_of_as_a_draw():
    betting = "call, fold, raise 40, fold, call, fold, call, check, check, bet 97, raise 292, fold, call"

    assert "try to hit" not in grade(six_handed("9s7s", betting, "9h8h9c6s"), STRANGERS, Action.call()).why


def test_a_weak_hand_that_raises_a_lone_limper_is_not_called_the_better_hand():
    limp = "fold, fold, fold, fold, call"

    assert "seldom strong" in hint(six_handed("Td5c", limp), STRANGERS).why
    assert "for value" in hint(six_handed("AdKc", limp), STRANGERS).why


@pytest.mark.slow
def test_a_fold_is_not_explained_by_a_chance_of_over_a_half():
    betting = "fold, raise 40, fold, call, call, fold, check, check, check, bet 86, fold"
    why = hint(six_handed("Js5s", betting, "5c4c9c6d"), STRANGERS).why

    assert "more bets are coming" in why
    assert not re.search(r"[5-9]\d%", why)


def test_a_re_raise_that_costs_little_is_not_explained_by_the_price_of_a_call():
    decision = grade(six_handed("JdTd", "raise 23, fold, fold, fold, fold"), STRANGERS, Action.raise_to(97))

    assert not decision.erred
    assert "need to win" not in decision.why


@pytest.mark.slow
def test_playing_a_straight_on_the_board_is_called_a_split():
    view = six_handed("Ah2d", CHECKED_DOWN, "5c8h9d6s7s")

    assert "split the pot" in hint(view, STRANGERS).why
