"""What prizes make of a hand, held to sums over the orders of finishing."""

import numpy as np
import pytest

from sidepot.cards.card import parse_cards
from sidepot.cards.equity.ties import wins_and_ties
from sidepot.cards.holdings import INDEX
from sidepot.solver.prizes import at_stake, bubble_factor, call_price, ending_for, terms_of
from tests.kit import no_limit
from tests.solver.test_icm import by_every_order

PRIZES = (50, 30, 20)


def test_only_what_a_place_pays_beyond_the_last_is_at_stake():
    def staked(seats, prizes, field=()):
        return at_stake(no_limit(stacks=[250] * seats, prizes=prizes, field=field).setup)

    assert staked(4, (500, 300, 200)) == staked(2, (5, 3, 2), (250, 250)) == pytest.approx(PRIZES)
    assert staked(3, PRIZES) == pytest.approx((56.25, 18.75))
    assert staked(2, PRIZES) == staked(4, (100,)) == staked(4, (5,) * 4) == ()


def test_between_equal_stacks_on_the_bubble_the_factor_is_the_known_one_of_about_1_88():
    # A double-up leaves stacks of 2:1:1, and the leader's are worth 38 1/3. Each had 25.
    hand = no_limit(stacks=[1000] * 4, blinds=(0, 0), prizes=PRIZES)

    assert bubble_factor(terms_of(hand.setup), hand.round, 0, 1, 1000) == pytest.approx(25 / (38 + 1 / 3 - 25))


@pytest.mark.parametrize("elsewhere", [0, 1, 2])
def test_the_price_of_a_call_is_the_same_wherever_the_others_sit(elsewhere):
    stacks = (150, 100, 20, 150)
    seats = 4 - elsewhere
    order = (100, 150) if seats == 2 else stacks[:seats]
    hand = no_limit(stacks=order, prizes=PRIZES, field=stacks[seats:]).play("fold, " * (seats - 2) + "all-in")

    fold, win = (by_every_order([own, 250 - own, 20, 150], PRIZES)[0] for own in (90, 200))
    assert call_price(hand.view) == pytest.approx(fold / win, rel=1e-5)


def test_going_out_in_the_money_keeps_that_prize():
    hand = no_limit(stacks=(150, 100, 20), prizes=PRIZES).play("fold, all-in")

    fold, win = (by_every_order([own, 250 - own, 20], PRIZES)[0] for own in (90, 200))
    assert call_price(hand.view) == pytest.approx((fold - 20) / (win - 20), rel=1e-5)


@pytest.mark.parametrize("prizes", [(), (100,), (65, 35)])
def test_with_one_prize_to_play_for_the_price_is_the_pot_odds(prizes):
    view = no_limit(stacks=(100, 150), prizes=prizes).play("all-in").view

    assert call_price(view) == view.pot_odds == 0.45


def test_a_lone_blind_that_is_all_in_and_not_called_leaves_every_stack_as_it_was():
    stacks = (8, 100, 50, 70)
    hand = no_limit(stacks=stacks, blinds=(10, 0), prizes=PRIZES)
    terms = terms_of(hand.setup)

    folded = ending_for(terms, hand.round, 2).losing
    assert folded == pytest.approx(by_every_order(stacks, PRIZES)[2] / 100 * sum(stacks) / 10, rel=1e-5)


def test_ace_king_splits_with_ace_king_unless_one_makes_its_flush():
    against = np.zeros(1326)
    against[INDEX[parse_cards("AdKd")]] = 1
    wins, ties = wins_and_ties(against, parse_cards("2s 7s 9h Tc"))

    own = INDEX[parse_cards("AsKs")]
    assert (wins[own], ties[own]) == pytest.approx((9 / 44, 35 / 44))
