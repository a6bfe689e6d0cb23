import pytest

from sidepot.bots import BOTS, Bot
from sidepot.errors import IllegalError, InvalidError
from sidepot.play.live import blinds, clock, house, reducer
from sidepot.play.live.host import ChangeTerms, End, HandOver, HostOnlyError, Mute, Pause, Remove, SeatBot
from sidepot.play.live.players import (
    ActAhead,
    Leave,
    Prefer,
    Say,
    ShowCards,
    Sit,
    SitOut,
    TakeTurn,
    TopUp,
    TurnPassedError,
)
from sidepot.play.live.scene import Outlook
from sidepot.play.live.sheet import sheet
from sidepot.play.live.table import LiveTable
from sidepot.rules import Action
from tests.play.live.kit import Evening

# In the first hand Ann has the button, Bob the small blind and Cy the big one.
THREE, FOUR = "Ann Bob Cy", "Ann Bob Cy Di"


def last_action(evening):
    _, seat, action = evening.state.history[-1]
    return evening.state.setup.players[seat], action.kind


def test_no_hand_is_dealt_until_the_host_starts_and_later_ones_follow_by_themselves():
    evening = Evening(THREE)
    assert clock.due_at(evening.table) is None

    assert evening.start().forced_bets == {"Bob": 5, "Cy": 10}
    assert evening.next_hand().forced_bets == {"Cy": 5, "Ann": 10}


def test_a_game_needs_two_players():
    with pytest.raises(IllegalError, match="two players"):
        Evening("Ann").start()


def test_when_time_runs_out_a_player_checks_if_that_is_free_and_else_folds():
    evening = Evening(THREE).start()

    assert last_action(evening.wait()) == ("Ann", "fold")
    assert last_action(evening.play("call").wait()) == ("Cy", "call")


def test_two_time_outs_in_a_row_sit_a_player_out_and_nobody_waits_for_them_again():
    evening = Evening(THREE).start().play("call, call").wait().play("check").wait()
    assert evening["Cy"].sitting_out

    assert last_action(evening.play("check, check")) == ("Cy", "call")
    assert evening.next_hand().dealt_in == {"Ann", "Bob"}


def test_an_action_between_two_time_outs_forgives_the_first():
    evening = Evening(THREE).start().play("call, call").wait().play("check, check, check, check").wait()

    assert not evening["Cy"].sitting_out


def test_the_time_bank_pays_for_what_a_turn_takes_beyond_the_clock():
    evening = Evening(THREE, clock=20, time_bank=30, pause=0).start()
    assert clock.due_at(evening.table) == 50

    evening.now = 32
    evening.play("call")
    assert evening["Ann"].time_bank == 18


@pytest.mark.parametrize(("bank", "seconds", "in_all"), [(30, 10, 20), (30, 60, 120), (0, 60, 60), (90, 10, 100)])
def test_a_time_bank_of_one_turn_follows_a_change_of_the_clock(bank, seconds, in_all):
    evening = Evening(THREE, clock=30, time_bank=bank, pause=0).start()

    assert clock.due_at(evening.do("Ann", ChangeTerms(clock=seconds)).table) == in_all


def test_a_time_out_that_an_action_has_overtaken_does_nothing():
    evening = Evening(THREE).start()
    time_out = house.what_is_due(evening.table, 100, evening.random)

    with pytest.raises(TurnPassedError):
        reducer.apply_for_house(evening.play("call").table, time_out, 100)


def test_an_action_is_taken_once_but_chat_and_newcomers_do_not_make_it_stale():
    evening = Evening("Ann Bob").start().play("call")
    check = TakeTurn(evening.table.version, Action.call())

    evening.do("Ann", Say("hurry")).join("Cy").do("Bob", check)
    assert evening.table.actor.name == "Bob"  # first on the flop too
    with pytest.raises(TurnPassedError):
        evening.do("Bob", check)


def test_a_newcomer_waits_for_the_big_blind():
    evening = Evening(FOUR).start().next_hand().next_hand().join("Eve")  # Ann has the big blind, and Eve is last

    for _ in range(3):
        assert "Eve" not in evening.next_hand().dealt_in
    assert evening.next_hand().forced_bets == {"Di": 5, "Eve": 10}


def test_a_newcomer_may_post_a_big_blind_instead_but_not_between_the_button_and_the_blinds():
    evening = Evening(FOUR).start().next_hand().next_hand().join("Eve").do("Eve", Prefer(post=True))

    assert "Eve" not in evening.next_hand().dealt_in
    assert evening.next_hand().forced_bets == {"Bob": 5, "Cy": 10, "Eve": 10}
    assert evening.table.actor.name == "Di"


def test_sitting_out_for_the_big_blind_does_not_dodge_it():
    evening = Evening(FOUR).start().do("Di", SitOut()).next_hand().do("Di", SitOut(False))

    assert evening.forced_bets == {"Cy": 5, "Ann": 10}
    assert "Di" not in evening.next_hand().dealt_in | evening.next_hand().dealt_in
    assert evening.next_hand().forced_bets["Di"] == 10


def test_one_who_missed_no_blind_comes_straight_back():
    evening = Evening(FOUR).start().do("Bob", SitOut()).next_hand().do("Bob", SitOut(False))

    assert "Bob" in evening.next_hand().dealt_in


def test_changing_seats_does_not_dodge_a_blind():
    evening = Evening(FOUR, chairs=5).start().next_hand()  # Di has the big blind, and Ann is next
    evening.do("Ann", Leave()).next_hand().do("Ann", Sit(4))

    assert "Ann" not in evening.next_hand().dealt_in


def test_when_the_big_blind_leaves_no_small_blind_is_posted():
    assert Evening(FOUR).start().do("Cy", Leave()).next_hand().forced_bets == {"Di": 10}


def test_nobody_has_the_big_blind_twice_as_a_game_becomes_heads_up():
    assert Evening(THREE).start().do("Ann", Leave()).next_hand().forced_bets == {"Cy": 5, "Bob": 10}


def test_chips_are_added_between_hands_only_and_once():
    evening = Evening(THREE).start().play("fold").do("Bob", TopUp()).do("Bob", TopUp())
    assert evening.state.stacks[0] == 995

    evening.play("fold")
    assert (evening["Bob"].stack, evening["Bob"].brought) == (1000, 1005)


def test_no_chips_are_taken_off_the_table_not_even_by_leaving_and_coming_back():
    evening = Evening(THREE).start().play("fold, fold")

    assert evening.do("Cy", TopUp(500)).do("Cy", Leave()).do("Cy", Sit())["Cy"].stack == 1005
    with pytest.raises(IllegalError, match="1,000 at most"):
        evening.do("Bob", TopUp(1001))


def test_a_person_who_is_broke_is_dealt_in_again_only_after_a_rebuy():
    evening = Evening("Ann Bob").start().play("all-in, call").wait()
    loser = min(evening.table.members, key=lambda member: member.stack)
    assert (loser.stack, clock.due_at(evening.table)) == (0, None)

    assert evening.do(loser.name, TopUp()).wait().dealt_in == {"Ann", "Bob"}


def test_a_leaver_is_folded_in_turn_and_the_sheet_balances():
    evening = Evening(THREE).start().play("raise 30").do("Cy", Leave()).play("fold")

    assert [(row.name, row.won, row.seated) for row in sheet(evening.table)] == [
        ("Ann", 15, True),
        ("Bob", -5, True),
        ("Cy", -10, False),
    ]


def test_a_leaver_who_is_all_in_plays_the_hand_out():
    evening = Evening("Ann Bob").start().play("all-in").do("Ann", Leave()).play("call")

    assert all(evening.state.shown)


@pytest.mark.parametrize(("agreeing", "boards"), [("Ann Bob", 2), ("Ann", 1), ("Ann Cy", 1)])
def test_it_is_run_twice_only_where_all_who_are_all_in_have_agreed(agreeing, boards):
    evening = Evening(THREE).start()
    for name in agreeing.split():
        evening.do(name, Prefer(run_twice=True))

    assert len(evening.play("all-in, call, fold").state.boards) == boards


def test_the_second_board_shares_the_cards_that_were_out_and_each_is_for_half_the_pot():
    evening = Evening("Ann Bob").do("Ann", Prefer(run_twice=True)).do("Bob", Prefer(run_twice=True)).start()
    first, second = evening.play("call, check, all-in, call").state.boards

    assert first[:3] == second[:3]
    assert len({*first, *second}) == 7
    assert [sum(chips for _, chips in award.shares) for award in evening.state.awards] == [1000, 1000]


def test_a_straddle_is_two_big_blinds_and_acts_last():
    evening = Evening(FOUR).do("Di", Prefer(straddle=True)).start()

    assert evening.forced_bets == {"Bob": 5, "Cy": 10, "Di": 20}
    assert evening.table.actor.name == "Ann"
    assert evening.play("call, call, call").table.actor.name == "Di"


def test_check_or_fold_chosen_ahead_is_played_when_the_turn_comes():
    evening = Evening(THREE).start()
    evening.do("Bob", ActAhead(evening.table.version, "check_fold"))
    evening.do("Cy", ActAhead(evening.table.version, "check_fold")).play("call")

    assert [action.kind for _, _, action in evening.state.history] == ["call", "fold", "call"]
    assert evening.table.actor.name == "Cy"  # on the flop the choice has lapsed


@pytest.mark.parametrize(("plan", "next_to_act"), [("call", "Bob"), ("call_any", "Cy")])
def test_a_call_chosen_ahead_lapses_if_the_price_rises_unless_it_is_for_any_price(plan, next_to_act):
    evening = Evening(THREE).start()
    evening.do("Bob", ActAhead(evening.table.version, plan, 5)).play("raise 500")

    assert evening.table.actor.name == next_to_act


def test_a_choice_that_arrives_a_street_late_is_refused():
    evening = Evening(THREE).start().play("call")
    late = ActAhead(evening.table.version, "call_any")

    with pytest.raises(TurnPassedError):
        evening.play("call, check").do("Ann", late)


def test_cards_may_be_shown_once_the_hand_is_over_even_folded_ones():
    evening = Evening(THREE).join("Sam", watch=True).start().play("fold")
    with pytest.raises(IllegalError, match="once the hand is over"):
        evening.do("Ann", ShowCards(1))

    evening.play("fold").do("Ann", ShowCards(1))
    places = Outlook(evening.table, evening["Sam"]).scene().frames[-1].places
    assert [place.cards for place in places[:3]] == [
        tuple(map(str, evening.table.deal.hand.holes[2])),
        (),
        ("??", "??"),
    ]


def test_a_pause_stops_the_clock_and_the_turn_then_starts_again():
    evening = Evening(THREE, pause=0).start().do("Ann", Pause()).wait()
    assert clock.due_at(evening.table) is None
    with pytest.raises(IllegalError, match="paused"):
        evening.play("fold")

    evening.now = 86_400
    assert clock.due_at(evening.do("Ann", Pause(False)).table) == 86_400 + 30 + 30


def test_after_five_minutes_anyone_with_a_seat_may_end_a_pause():
    evening = Evening(THREE).start().do("Ann", Pause())
    with pytest.raises(HostOnlyError):
        evening.do("Bob", Pause(False))

    assert evening.wait().now == 300
    assert not evening.do("Bob", Pause(False)).table.paused


def test_new_stakes_wait_for_the_next_hand_and_are_announced():
    evening = Evening(THREE).start().do("Ann", ChangeTerms(small_blind=10, big_blind=20))

    assert evening.state.legal.to_call == 10
    assert "From the next hand: blinds 10/20." in evening.news
    assert evening.next_hand().forced_bets == {"Cy": 10, "Ann": 20}


@pytest.mark.parametrize(
    "command", [Pause(), ChangeTerms(ante=1), SeatBot("tight", 5), Remove(2), Mute(2), HandOver(1), End()]
)
def test_only_the_host_runs_the_table(command):
    with pytest.raises(HostOnlyError, match="only the host, Ann"):
        Evening(THREE).start().do("Bob", command)


def test_the_role_of_host_is_handed_on_or_passes_when_the_host_leaves():
    evening = Evening(THREE).start().do("Ann", HandOver(2))

    assert evening.table.host == evening["Cy"].id
    assert evening.do("Cy", Leave()).table.host == evening["Ann"].id


def test_a_person_who_is_removed_can_do_nothing_more():
    evening = Evening(THREE).start().do("Ann", Remove(1))

    with pytest.raises(IllegalError, match="no such player"):
        evening.do("Bob", Sit())


def test_muting_clears_a_persons_lines_and_stops_more():
    evening = Evening(THREE).do("Bob", Say("rude")).do("Ann", Mute(1))

    assert "rude" not in evening.news
    with pytest.raises(IllegalError, match="muted"):
        evening.do("Bob", Say("ruder"))


def test_a_line_of_chat_has_200_characters_at_most():
    evening = Evening(THREE).do("Bob", Say("f" * 200))

    with pytest.raises(InvalidError, match="200"):
        evening.do("Cy", Say("f" * 201))


def test_names_are_one_line_and_told_apart():
    evening = Evening("Ann").join(" ann ").join("You").join("B\u202eo\nb")

    assert [member.name for member in evening.table.members] == ["Ann", "ann 2", "You 2", "B o b"]


def test_the_evening_ends_after_the_hand_in_progress():
    evening = Evening(THREE).start().do("Ann", End())
    assert not evening.table.ended

    assert evening.next_hand().table.ended
    assert clock.due_at(evening.table) is None


def test_at_a_full_table_a_bot_plays_its_hand_out_and_a_late_friend_has_its_seat_from_the_next():
    evening = Evening("Ann", ["station"] * 3, chairs=4).start().join("Bob")
    assert "Station 3 gives its seat to Bob." in evening.news
    assert evening.table.actor.name == "Station 3"
    assert blinds.has_next_big_blind(evening.table, evening["Bob"].chair)

    assert evening.next_hand().forced_bets == {"Station 2": 5, "Bob": 10}
    assert evening.dealt_in == {"Ann", "Station", "Station 2", "Bob"}
    assert sum(row.won for row in sheet(evening.table)) == 0


def test_no_bot_gives_way_to_a_spectator_or_while_a_seat_is_free_and_no_person_ever_does():
    evening = Evening("Ann Bob", ["station"], chairs=3).join("Cy", watch=True)
    assert evening["Station"].chair == 1

    assert evening.do("Cy", Sit())["Cy"].chair == 1
    with pytest.raises(IllegalError, match="every seat is taken"):
        evening.join("Di")


def test_bots_do_not_play_on_by_themselves():
    evening = Evening("Ann", ["tight", "weak"]).start().do("Ann", SitOut()).next_hand()

    assert clock.due_at(evening.table) is None


def test_a_bot_keeps_what_it_learns_from_hand_to_hand():
    evening = Evening("Ann", ["pro"]).start().next_hand()

    assert "Ann" in str(evening.table.members[1].memory)


def test_a_bot_that_fails_leaves_in_plain_sight_and_the_game_goes_on(monkeypatch):
    class Broken(Bot):
        def decide(self, view):
            raise RuntimeError

    monkeypatch.setitem(BOTS, Broken.name, Broken)
    evening = Evening("Ann Bob", [Broken.name]).start().play("call").wait()

    assert "Broken has failed, and leaves the game." in evening.news
    assert evening.table.actor.name == "Bob"


def test_a_table_from_a_newer_sidepot_is_refused_in_words():
    with pytest.raises(InvalidError, match="newer sidepot"):
        LiveTable.from_text('{"format": 2}')
