from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sidepot.bots import BOTS
from sidepot.errors import SidepotError
from sidepot.play.news import ordinal
from sidepot.play.tournament.presets import PRESETS, home_game
from sidepot.play.tournament.prizes import split_pool
from sidepot.play.tournament.simulation import play_tournament
from sidepot.play.tournament.structure import TournamentStructure
from sidepot.rules import GAMES


@given(st.integers(2, 500), st.integers(1, 10**7))
def test_the_usual_prizes_add_up_exactly_and_never_rise(players, buy_in):
    prizes = split_pool(players * buy_in, players)

    assert sum(prizes) == players * buy_in
    assert list(prizes) == sorted(prizes, reverse=True)
    assert prizes[-1] >= buy_in
    assert len(prizes) < players


def test_each_prize_is_within_a_chip_of_its_percentage():
    prizes = split_pool(1001, 7, (33.34, 33.33, 33.33))

    assert prizes == (334, 334, 333)
    assert all(abs(prize - Fraction(1001, 3)) < 1 for prize in prizes)


def test_with_fewer_players_than_prizes_the_pool_is_shared_among_the_places_that_exist():
    assert split_pool(200, 2, (50, 30, 20)) == (125, 75)


@pytest.mark.parametrize(
    ("terms", "why"),
    [
        ({"payouts": (50, 30)}, "add up to 100, not 80"),
        ({"payouts": (30, 70)}, "no place gets more than the one above"),
        ({"payouts": ()}, "1 to 500 percentages"),
        ({"level_minutes": 5}, "give one of the two"),
        ({"level_hands": 0}, "lasts 1 to 1,000"),
        ({"level_hands": None, "level_minutes": 1e-9}, "lasts 1 to 1,000"),
        ({"game": "draw"}, "seats 2 to 6"),
        ({"game": "lhe", "ante_from": 1}, "no big-blind ante"),
        ({"re_entries": 1}, "as long as late entry"),
        ({"big_blind": 1501}, "first big blind is 1 to 1,500"),
    ],
)
def test_a_structure_that_makes_no_sense_is_refused_in_words(terms, why):
    with pytest.raises(SidepotError, match=why):
        TournamentStructure(**{"level_hands": 5} | terms)


@pytest.mark.parametrize(("players", "hours"), [(2, 0.5), (6, 1), (6, 2), (9, 3), (18, 4), (60, 6), (500, 12)])
def test_a_home_game_is_down_to_twenty_big_blinds_in_all_at_about_its_time(players, hours):
    structure, minutes, level = home_game(players, hours, GAMES["nlhe"]), 0, 1
    while players * structure.stack > 20 * structure.level(level).stakes.big_blind:
        minutes += structure.level_minutes + structure.break_minutes * structure.has_break_after(level)
        level += 1

    assert minutes + structure.level_minutes == pytest.approx(60 * hours, rel=0.1)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_preset_is_played_to_its_end_in_any_game_and_a_seed_repeats_it(game):
    def play():
        seen = []
        over = play_tournament(PRESETS["sit-and-go"].at(game), [BOTS["chump"]() for _ in range(9)], 1, seen.append)
        return [(one.place, one.prize) for one in over.entrants], [hand.hand.events for hand in seen]

    results, _ = first = play()
    assert (sum(prize for _, prize in results), min(results)) == (900, (1, 450))
    assert play() == first


def test_places_are_spelled_as_they_are_said():
    assert (
        " ".join(map(ordinal, (1, 2, 3, 4, 11, 12, 13, 21, 102, 111)))
        == "1st 2nd 3rd 4th 11th 12th 13th 21st 102nd 111th"
    )
