import pytest

from sidepot import IllegalError
from sidepot.cards.card import DECK
from sidepot.rules import Dealer, Hand, Muck, Show
from sidepot.rules.pots import Pot, take_rake
from tests.kit import Position, limit, no_limit

TO_THE_RIVER = "call, call, check" + ", check" * 6
DRY_BOARD = "2c7d9hJs3c"


def showdown(hand):
    return [(type(event), event.seat) for event in hand.events if isinstance(event, Show | Muck)]


def test_cards_go_round_one_at_a_time_and_each_street_burns_one():
    dealer = Dealer(DECK)
    hand = Position(dealer.advance(Hand.start(no_limit().setup)), dealer).play(TO_THE_RIVER)

    assert hand.hand.holes == ((0, 3), (1, 4), (2, 5))
    assert hand.board == (7, 8, 9, 11, 13)


def test_a_short_all_in_does_not_reopen_the_betting():
    hand = no_limit(stacks=[1000, 130, 1000]).play("raise 100, call, all-in")

    assert hand.legal.to_call == 30
    assert not hand.legal.can_raise


def test_in_limit_an_all_in_of_under_half_a_bet_is_completed():
    hand = limit(stacks=[14, 100, 100]).play("call, call, check, all-in")

    assert hand.view.raise_sizes == (10,)


def test_the_raise_cap_is_a_setting_in_no_limit_too():
    hand = no_limit(rules={"max_raises": 2}).play("raise 20, raise 30")

    with pytest.raises(IllegalError, match="capped at a bet and 2 raises"):
        hand.play("raise 100")
    assert hand.play("call, call, bet 10, raise 20").legal.can_raise


def test_heads_up_the_button_acts_first_even_with_equal_blinds():
    assert no_limit(stacks=[100, 100], blinds=(10, 10)).actor == 1


def test_against_a_short_big_blind_alone_a_call_costs_only_what_was_posted():
    assert no_limit(stacks=[7, 100]).legal.to_call == 2
    assert no_limit(stacks=[3, 100]).over


def test_the_last_to_bet_on_the_river_shows_first_and_beaten_hands_muck():
    hand = no_limit(holes=["AsAd", "QsQd", "KsKd"], board=DRY_BOARD).play(TO_THE_RIVER + ", check, check, bet 10")

    assert showdown(hand.play("call, call")) == [(Show, 2), (Show, 0), (Muck, 1)]


def test_with_no_bet_on_the_river_the_first_left_of_the_button_shows_first():
    hand = no_limit(holes=["KsKd", "QsQd", "AsAd"], board=DRY_BOARD)
    hand = hand.play("call, call, check" + ", check" * 5 + ", bet 10, call, call, check, check, check")

    assert showdown(hand) == [(Show, 0), (Muck, 1), (Show, 2)]


def test_an_all_in_turns_every_hand_over_before_the_board():
    hand = no_limit(stacks=[100, 100]).play("all-in, call")

    assert [type(event) for event in hand.events[4:6]] == [Show, Show]


def test_a_newcomers_post_is_live_and_does_not_move_the_first_action():
    hand = no_limit(stacks=[100] * 4, posts=(0, 0, 0, 10))

    assert hand.actor == 2
    assert hand.play("fold").legal.to_call == 0


def test_a_board_run_twice_pays_half_the_raked_pot_on_each():
    hand = no_limit(stacks=[100, 100], holes=["AsAd", "KsKd"], board="2c7d9hJsKh", runs=2, rake=5)
    hand = hand.play("call, check, check, check, all-in, call")

    assert [board[:4] for board in hand.boards] == [hand.board[:4]] * 2
    assert hand.stacks == (97, 98)


def test_each_pot_pays_rake_in_proportion():
    assert [pot.chips for pot in take_rake([Pot(300, (0, 1, 2)), Pot(100, (0, 1))], 9)] == [293, 98]


def test_pot_odds_leave_out_chips_that_a_short_stack_cannot_win():
    assert no_limit(stacks=[100, 1000]).play("all-in").view.pot_odds == 90 / 200
