"""People in a tournament."""

import json
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sidepot.bots import BOTS, Bot
from sidepot.errors import IllegalError, InvalidError
from sidepot.play.live import players
from sidepot.play.live.host import HostOnlyError, Pause
from sidepot.play.tournament.room import commands, saved
from sidepot.play.tournament.state import Hosting
from tests.play.tournament.kit import Floor


def dealt(floor, hand, name="Ann"):
    return lambda: floor.table_of(name).hands >= hand


def lines(floor, name="Ann"):
    return [line.text for line in floor.table_of(name).lines]


def test_one_who_runs_out_of_time_twice_sits_out_and_still_posts():
    floor = Floor("Ann Bob")
    while floor.table_of("Ann").hands < 7:
        floor.act("Ann", "all-in") if floor.to_act == ["Ann"] else floor.wait()

    assert "Bob is out of time again, and sits out." in lines(floor)
    assert floor["Bob"].stack == 1000 - 3 * (10 + 20)


def test_one_who_sits_out_still_does_at_their_next_table_and_can_come_back():
    floor = Floor("Ann Bob Cy Di", seats=2, stack=30)
    floor.do("Ann", players.SitOut()).do("Bob", players.SitOut())
    first = {name: floor[name].table for name in ("Ann", "Bob", "Cy", "Di")}
    floor.until(lambda: any(floor[name].table != table for name, table in first.items()), "all-in")
    moved = next(name for name, table in first.items() if floor[name].table != table)

    assert floor.member(moved).sitting_out == (moved in ("Ann", "Bob"))
    assert f"{moved} moves from table {first[moved]} to table {floor[moved].table}." in lines(floor, moved)
    assert not floor.do(moved, players.SitOut(False)).member(moved).sitting_out


def test_no_chips_are_added_and_no_seat_is_chosen_at_a_tournaments_table():
    floor = Floor("Ann Bob")
    for command in players.TopUp(), players.Sit(), players.Leave(), players.Prefer(run_twice=True), Pause():
        with pytest.raises(IllegalError, match="tournament's table doesn't take that"):
            floor.do("Ann", command)


def test_alone_it_waits_at_your_turn_and_the_other_tables_have_played_as_many_hands_as_yours():
    floor = Floor("Ann", ["tight"] * 26, level_minutes=10)
    floor.until(dealt(floor, 3), "fold").settle()

    assert floor.to_act == ["Ann"]
    assert {table.hands for table in floor.tournament.tables.values()} == {floor.table_of("Ann").hands}

    floor.now += 86_400
    assert floor.change().tournament.level == 1


def test_tables_of_bots_never_make_a_person_wait():
    class NoTimeForBots(Floor):
        @property
        def dues(self):
            return {number: due for number, due in super().dues.items() if number}

    floor = NoTimeForBots("Ann", ["tight"] * 26)
    floor.until(dealt(floor, 4), "fold")
    assert sorted(table.hands for table in floor.tournament.tables.values()) == [0, 0, 4]


def test_once_the_last_person_is_out_it_plays_to_its_end_unasked_and_at_once():
    floor = Floor("Ann", ["sticky"] * 11, seats=6, level_hands=1000)
    floor.until(lambda: not floor["Ann"].stack, "all-in")
    out_at = floor.now

    assert floor.settle().tournament.over
    assert floor.now == out_at
    assert floor.tournament.round < 20 * 1000  # a level is then ten hands, each of which counts for a hundred


def test_one_who_stays_watches_at_the_tables_pace_until_they_ask_for_the_result():
    floor = Floor("Ann", ["sticky"] * 11, seats=6, stays=True)
    floor.until(lambda: not floor["Ann"].stack, "all-in")
    out_at, hand = floor.now, floor.table_of("Ann").hands

    assert floor.until(dealt(floor, hand + 2)).now > out_at + 4
    assert floor.ask("Ann", commands.Watch(on=False)).settle().tournament.over


def test_the_hand_that_put_a_person_out_follows_them_to_any_table_that_they_watch():
    floor = Floor("Ann", ["sticky"] * 17, seats=3, stays=True)
    floor.until(lambda: not floor["Ann"].stack, "all-in")
    out_in = floor["Ann"].table, floor.member("Ann").latest_hand
    floor.ask("Ann", commands.Watch(next(number for number in floor.tournament.tables if number != out_in[0])))

    assert floor["Ann"].table != out_in[0]
    assert floor.table_of("Ann").bulletin.people[floor.member("Ann").id].out_in == out_in


def test_alone_it_waits_to_hear_whether_you_re_enter():
    floor = Floor("Ann", ["sticky"] * 8, late_levels=5, re_entries=1)
    floor.until(lambda: not floor["Ann"].stack, "all-in").settle()
    assert floor.table_of("Ann").bulletin.waiting == "The tournament waits for you."

    floor.ask("Ann", commands.ReEnter()).ask("Ann", commands.ReEnter()).settle()
    assert (floor["Ann"].entries, floor.to_act) == (2, ["Ann"])


def test_a_knock_out_is_not_told_before_the_dealer_has_shown_it():
    floor = Floor("Ann Bob Cy")
    floor.until(lambda: floor.table_of("Ann").deal and floor.table_of("Ann").deal.over, "all-in")

    assert not floor.change().tournament.over
    assert not lines(floor)
    assert floor.wait().tournament.over
    assert lines(floor)[-1].endswith("wins the tournament, and a prize of 300.")


def test_a_pause_stops_the_deal_and_the_level_and_after_five_minutes_any_player_may_end_it():
    floor = Floor("Ann Bob", level_minutes=1).ask("Ann", commands.PauseTournament())
    with pytest.raises(HostOnlyError):
        floor.ask("Bob", commands.PauseTournament(False))

    assert (floor.settle().now, floor.tournament.level, floor.table_of("Ann").hands) == (1300, 1, 0)
    assert floor.ask("Bob", commands.PauseTournament(False)).table_of("Ann").hands == 1


def test_a_bot_that_fails_is_blinded_away_and_stops_nothing(monkeypatch):
    class Broken(Bot):
        def decide(self, view):
            raise KeyError

    monkeypatch.setitem(BOTS, "broken", Broken)
    floor = Floor("Ann", ["broken"] * 5, seats=3, level_hands=1)
    floor.until(lambda: floor.tournament.over, "call")

    assert [one.sitting_out for one in floor.tournament.entrants] == [False] + [True] * 5


@cache
def in_mid_hand():
    floor = Floor("Ann", ["tight"] * 7, seats=4, ante_from=1, level_hands=2)
    floor.until(dealt(floor, 3), "fold").settle()
    return floor, json.loads(json.dumps(saved.save(floor.tournament, floor.table_of("Ann"), floor.now).to_json()))


def loaded(stored):
    floor = Floor("Ann", ["chump"])
    floor.tournament, table = saved.restore(saved.read_saved(stored), Hosting("id"), floor.now, Random(1))
    floor.tables = {table.bulletin.table: table}
    return floor


def test_a_save_comes_back_at_the_same_moment_and_plays_to_its_end():
    before, stored = in_mid_hand()
    floor = loaded(stored)

    assert floor.table_of("Ann").deal.hand.events == before.table_of("Ann").deal.hand.events
    assert [one.stack for one in floor.tournament.entrants] == [one.stack for one in before.tournament.entrants]
    assert (floor.to_act, floor.tournament.level) == (["Ann"], before.tournament.level)
    floor.until(lambda: floor.tournament.over, "all-in")
    assert sum(one.prize for one in floor.tournament.entrants) == 800


def test_a_save_whose_hand_is_of_a_later_level_is_refused():
    stored = in_mid_hand()[1]

    with pytest.raises(InvalidError, match="of a level that has not begun"):
        saved.read_saved(stored | {"hand": stored["hand"] | {"level": stored["level"] + 1}})


def test_alone_it_comes_to_rest_though_each_break_winds_its_clock_up_again():
    floor = Floor("Ann", ["chump"], level_minutes=1, break_every=1).settle()

    assert (floor.to_act, floor.dues) == (["Ann"], {})


def test_a_tournament_with_other_people_is_never_saved():
    floor = Floor("Ann Bob")
    with pytest.raises(IllegalError, match="with other people can't be saved"):
        saved.save(floor.tournament, floor.table_of("Ann"), floor.now)


def leaves(value, path=()):
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [path, *(leaf for key, part in inside for leaf in leaves(part, (*path, key)))]


@settings(max_examples=60)
@given(
    st.deferred(lambda: st.sampled_from(leaves(in_mid_hand()[1])[1:])),
    st.sampled_from([None, True, False, -1, 0, 1, 2, 3, 9, 10**30, "", "x", []]),
)
def test_a_save_that_has_been_changed_is_refused_in_words_or_plays_to_its_end(path, value):
    holder = stored = json.loads(json.dumps(in_mid_hand()[1]))
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    try:
        floor = loaded(stored)
    except InvalidError:
        return
    floor.ask(floor.tournament.people[0].name, commands.Resign()).settle()

    assert floor.tournament.over
