"""Blinds are 10 and 20, stacks 1,000 and the buy-in 100."""

import pytest

from sidepot.errors import IllegalError
from sidepot.play.tournament import entries, hands
from tests.play.tournament.kit import Field


def test_the_draw_leaves_tables_that_differ_by_one_player_at_most():
    assert Field(20, seats=6).sizes == [5, 5, 5, 5]
    assert Field(19, seats=9).sizes == [7, 6, 6]


def test_the_big_blind_moves_on_by_one_player_and_the_small_blind_may_be_dead():
    field = Field(4)

    assert field.blinds() == {"P0": 10, "P1": 20}
    assert field.finish(out="P1").blinds() == {"P2": 20}
    assert field.finish().blinds() == {"P2": 10, "P3": 20}


def test_nobody_posts_the_big_blind_twice_on_going_heads_up():
    assert Field(3).play(out="P2").blinds() == {"P1": 10, "P0": 20}


def test_the_player_due_the_big_blind_moves_to_the_worst_position():
    field = Field(12, seats=6).play(1).play(2, out="P1 P9")  # the big blinds were P2 and P3

    assert field.sizes == [5, 5]
    assert (field["P4"].table, field["P4"].chair) == (2, 4)  # the big blind reaches P9's chair before P1's
    assert "P4 moves from table 1 to table 2." in field.news


def test_a_player_is_never_moved_into_the_small_blind():
    field = Field(12, seats=6).play(1).play(2, out="P3 P11")

    assert field["P4"].chair == 5  # and not P3's, which is due the small blind
    assert field.blinds(2) == {"P5": 20}


def test_one_who_must_take_the_small_blinds_chair_waits_for_a_hand():
    field = Field(6, capacity=7, seats=6, late_levels=1).play(out="P1")
    entries.enter(field.tournament, "Late")

    assert field["Late"].chair == 1
    assert "Late" not in [place.name for place in field.deal().seats]
    assert "Late" in [place.name for place in field.finish().deal().seats]


def test_nobody_is_moved_in_mid_hand_and_the_short_table_waits_for_its_player():
    field = Field(12, seats=6)
    field.deal(1)

    assert (field.play(2, out="P1 P3").sizes, field.due) == ([6, 4], [])
    assert (field.finish(1).sizes, field.due) == ([5, 5], [1, 2])


def test_a_table_is_broken_as_soon_as_the_others_can_seat_its_players():
    field = Field(13, seats=6)

    assert field.sizes == [5, 4, 4]
    assert field.play(2, out="P1").sizes == [6, 6]


def test_the_last_table_is_announced_as_the_final_one():
    field = Field(7, seats=6).play(2, out="P1")

    assert field.sizes == [6]
    assert field.news[-1] == "This is the final table: 6 are left."


def test_of_two_who_are_out_in_the_same_hand_the_larger_stack_at_the_deal_places_higher():
    field = Field(4, payouts=(50, 30, 20)).play(P1=1, to="P2").play(out="P1 P2")

    assert field.results == {"P1": (4, 0), "P2": (3, 80)}


def test_equal_stacks_that_are_out_in_the_same_hand_tie():
    assert Field(3, payouts=(50, 30, 20)).play(out="P1 P2").results == {"P0": (1, 150), "P1": (2, 75), "P2": (2, 75)}


def test_the_bubble_is_played_hand_for_hand():
    field = Field(7, seats=4, payouts=(40, 25, 15, 12, 8))
    assert field.play(1).due == [1, 2]

    field.play(1, out="P2")
    assert "Play is hand for hand: each table waits for the others." in field.news
    assert field.play(1).due == [2]
    assert field.play(2).due == [1, 2]
    assert field.play(2, out="P1").results.get("P1") is None  # until table 1 has played its hand too
    assert field.play(1).results["P1"] == (6, 0)
    assert "The bubble has burst: everyone left wins at least 56." in field.news  # 8% of 700
    assert field.play(1).due == [1, 2]


def test_hand_for_hand_those_who_are_out_at_different_tables_tie_and_share_the_prizes():
    field = Field(6, seats=3, buy_in=101, payouts=(40, 25, 15, 11.5, 8.5)).play(1, P2=500).play(2)
    field.play(1, out="P2").play(2, out="P1")

    assert field.results == {"P1": (5, 26), "P2": (5, 25)}  # 8.5% of 606. The larger stack has the odd chip
    assert "P2 ties for 5th place, with a prize of 25." in field.news


def test_hand_for_hand_two_who_are_out_at_one_table_are_still_placed_by_their_stacks():
    field = Field(6, seats=3, payouts=(40, 25, 15, 12, 8)).play(1, P2=500).play(2)

    assert field.play(1, out="P2 P4").play(2, out="P1").results == {"P1": (4, 60), "P2": (6, 0), "P4": (4, 60)}


def test_away_from_the_bubble_whoever_is_out_later_places_higher():
    assert Field(12, seats=6).play(1, out="P2").play(2, out="P1").results == {"P2": (12, 0), "P1": (11, 0)}


def test_the_big_blind_antes_for_the_whole_table():
    setup = Field(3, ante_from=1).deal().hand.state.setup

    assert (setup.blinds, setup.antes) == ((10, 20, 0), (0, 20, 0))


def test_a_big_blind_who_cannot_pay_both_posts_the_blind_first():
    state = Field(3, ante_from=1).play(P2=975).deal().hand.state

    assert (state.round.bets, state.setup.antes) == ((10, 20, 0), (0, 5, 0))


def test_levels_by_hands_rise_after_so_many():
    field, big_blinds = Field(3, level_hands=2), []
    for _ in range(7):
        big_blinds.append(field.deal().stakes.big_blind)
        field.finish()

    assert big_blinds == [20, 20, 30, 30, 40, 40, 60]


def test_levels_by_minutes_rise_with_the_next_hand_and_stand_still_in_a_break():
    field = Field(3, level_minutes=10, break_every=1, break_minutes=5)

    def at(minutes):
        field.tournament.now = 60 * minutes
        hands.settle(field.tournament)
        return field.tournament.level, field.due

    assert [at(minutes) for minutes in (9.9, 10, 14.9, 15, 24.9, 25)] == [
        (1, [1]),
        (2, []),
        (2, []),
        (2, [1]),
        (2, [1]),
        (3, []),
    ]


def test_a_late_entry_adds_to_the_pool_and_moves_those_who_are_out_down_a_place():
    field = Field(5, capacity=6, late_levels=1, level_hands=2, payouts=(100,)).play(out="P1")
    assert field.results == {"P1": (5, None)}

    entries.enter(field.tournament, "Late")
    assert (field.results, field.tournament.prizes, field["Late"].stack) == ({"P1": (6, None)}, (600,), 1000)
    assert field.play().results == {"P1": (6, 0)}


def test_entry_closes_with_its_last_level_or_when_the_prizes_are_reached():
    by_level = Field(4, capacity=9, late_levels=1, level_hands=1).play()
    by_prizes = Field(3, capacity=9, late_levels=9, payouts=(60, 40)).play(out="P1")

    for field in by_level, by_prizes:
        with pytest.raises(IllegalError, match="entry to this tournament has closed"):
            entries.enter(field.tournament, "Late")


def test_a_late_entry_to_full_tables_opens_another():
    field = Field(6, capacity=7, seats=6, late_levels=1)
    entries.enter(field.tournament, "Late")
    hands.settle(field.tournament)

    assert field.sizes == [4, 3]


def test_one_who_re_enters_pays_again_and_gives_up_their_place():
    field = Field(4, late_levels=1, re_entries=1).play(out="P1").play(out="P2")
    entries.re_enter(field.tournament, [field["P1"]])

    assert (field.results, field.tournament.pool, field["P1"].stack) == ({"P2": (4, None)}, 500, 1000)
    assert not entries.may_re_enter(field.play().play(out="P1").tournament, field["P1"])


def test_a_bot_re_enters_at_once_while_it_may():
    field = Field(4, bot="chump", late_levels=1, re_entries=1).play(out="P2")

    assert (field["P2"].entries, field["P2"].stack, field.results) == (2, 1000, {})
    assert field.play(out="P2").results == {"P2": (4, None)}


def test_a_hand_is_told_the_prizes_that_are_left_and_the_stacks_elsewhere():
    view = Field(5, seats=3, payouts=(40, 25, 15, 12, 8)).play(1, out="P4").deal(2).hand.view_to_act()

    assert (view.prizes, sorted(view.field)) == ((200, 125, 75, 60), [1000, 2000])
