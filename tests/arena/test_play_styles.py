from collections import Counter

import pytest

from sidepot.arena.play_styles import Styles
from sidepot.stats.habits import as_of, habits_in
from tests.kit import draw, no_limit

HOLES, BOARD = ["AsAd", "KsKd", "7c2d"], "3h 8s 9d Jc 4h"


def counted(position):
    assert position.over
    return [dict(Counter(as_of(1, own)) - Counter(hands=1)) for own in habits_in(position.hand.state)]


def test_a_re_raised_pot_is_counted_for_each_seat():
    # The button opens, the small blind re-raises and bets the flop, and the button bets the turn and folds to a raise.
    hand = no_limit(holes=HOLES, board=BOARD).play("raise 30, raise 90, fold, call, bet 50, call")
    small, big, button = counted(hand.play("check, bet 100, raise 300, fold"))

    early = {"entered": 1, "raised": 1, "saw second street": 1}
    re_raised = {"could re-raise": 1, "re-raised": 1}
    continued = {"could continue": 1, "continued": 1}
    assert small == early | re_raised | continued | {"later actions": 3, "later raises": 2, "later bets faced": 1}
    assert big == {}
    assert button == early | {"later actions": 3, "later raises": 1, "later bets faced": 2, "later folds": 1}


def test_completing_the_small_blind_is_a_choice_and_checking_the_big_blind_is_not():
    big, button = counted(no_limit(stacks=[1000] * 2, holes=HOLES[:2], board=BOARD).play("call" + ", check" * 7))

    shown = {"saw second street": 1, "later actions": 3, "showdowns": 1}
    assert big == shown | {"showdowns won": 1}
    assert button == shown | {"entered": 1}


def test_a_hand_that_ends_before_the_flop_has_no_second_street():
    assert counted(no_limit().play("raise 30, fold, fold")) == [{"could re-raise": 1}] * 2 + [
        {"entered": 1, "raised": 1}
    ]


def test_an_early_all_in_reaches_the_showdown():
    small, big, _ = counted(no_limit(holes=HOLES, board=BOARD).play("fold, all-in, call"))

    assert small == {"entered": 1, "raised": 1, "saw second street": 1, "showdowns": 1, "showdowns won": 1}
    assert big == {"entered": 1, "could re-raise": 1, "saw second street": 1, "showdowns": 1}


def test_checks_and_discards_in_draw_are_not_entering():
    first, second = counted(draw().play("check, check, discard, discard, bet 20, fold"))

    assert first == {"saw second street": 1, "later actions": 1, "later raises": 1}
    assert second == {"saw second street": 1, "later actions": 1, "later bets faced": 1, "later folds": 1}


def test_results_and_the_five_costliest_hands_follow_the_bot_through_a_merge():
    halves = Styles(2), Styles(2)
    for number, total in enumerate([20, 80, 30, 70, 40, 60, 50], 1):
        hand = no_limit(stacks=[1000] * 2).play(f"raise {total}, all-in, fold").hand
        halves[number % 2].add(hand, (1, 0), number)  # bot 0 has the button, and loses its raise
    styles = halves[0]
    styles.merge(halves[1])

    assert [(loss.big_blinds, loss.number) for loss in styles.costliest[0]] == [
        (-8, 2),
        (-7, 4),
        (-6, 6),
        (-5, 7),
        (-4, 5),
    ]
    assert styles.costliest[1] == []
    assert styles.by_seat[0, 1].tolist() == pytest.approx([7, -35, 203])
    assert styles.counts[1]["re-raised"] == 7
