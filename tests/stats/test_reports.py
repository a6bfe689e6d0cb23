from datetime import date, time
from itertools import count

import pytest

from sidepot.history.origin import Origin
from sidepot.history.played import Played
from sidepot.solver.preflop.solution import solve_preflop
from sidepot.stats.habits import COUNTS
from sidepot.stats.hud import EVERY, FIRST_ROUND
from sidepot.stats.money import big_blinds, blinds, money
from sidepot.stats.report import breakdowns, sound_play
from sidepot.stats.report.filters import Filter, seconds_at
from sidepot.stats.report.players import Players
from sidepot.stats.report.results import results_of
from sidepot.stats.report.sound_play import Compared, compare
from tests.kit import deal, no_limit
from tests.tracker_kit import CBET, TWO_SESSIONS, gg_hand, on_the_bubble, read


def sample_of(hands, name="Hero"):
    players = Players(name)
    for played in hands:
        players.add(played)
    return players.samples(tournaments=False)[name]


def made_up(*positions):
    return [Played(position.hand, Origin(number=str(number))) for number, position in zip(count(), positions)]


def sound(sample):
    return {one.statistic.key: one.sound for one in compare(sample)}


def test_results_are_in_money_with_rake_and_with_and_without_showdown():
    results = results_of(sample_of(read(TWO_SESSIONS)))

    dollars = results.money["USD"]
    assert (results.hands, results.entered, results.raised) == (17, 7, 7)
    assert (dollars.won, dollars.at_showdown, dollars.rake) == (1.23, -0.45, 0.12)
    assert dollars.without_showdown == pytest.approx(6 * 0.28)
    assert (results.big_blinds.won, results.rate.bb_per_100) == pytest.approx((12.3, 1230 / 17))


def test_currencies_are_never_added_up():
    results = results_of(sample_of(read(TWO_SESSIONS) + read(gg_hand(5, CBET), currency="EUR")))

    assert {currency: sums.won for currency, sums in results.money.items()} == {"USD": 1.23, "EUR": 0.28}


def test_those_who_split_a_pot_split_its_rake():
    hand = no_limit(holes=["AsKd", "AhKc", "7c2d"], board="Qh 9h 4d 5s 3c", rake=4).play("fold, raise 50, call")

    assert results_of(sample_of(made_up(hand.play("check" + ", check" * 5)), "p1")).big_blinds.rake == 0.2


def test_a_session_ends_after_more_than_half_an_hour_and_the_order_of_the_files_does_not_matter():
    sessions = breakdowns.stints(sample_of(read(TWO_SESSIONS + gg_hand(62, CBET))[::-1]))[:]

    assert [(one.results.hands, one.minutes, one.results.money["USD"].won) for one in sessions] == [
        (14, 19, 1.12),
        (1, 0, 0.28),
        (3, 31, 0.11),
    ]


@pytest.mark.parametrize(
    ("wanted", "hands"),
    [
        ({"until": seconds_at(date(2026, 3, 1), time.max)}, 3),
        ({"since": seconds_at(date(2026, 3, 2), time.min)}, 14),
        ({"site": "GGPoker", "stakes": "$0.05/$0.10", "size": 6, "position": "BTN", "depth": "full"}, 17),
        *((one, 0) for one in ({"site": "x"}, {"stakes": "1/2"}, {"size": 9}, {"position": "CO"}, {"depth": "deep"})),
        ({"hand": "AKs"}, 5),
        ({"showdown": True}, 1),
        ({"raked": True}, 6),
        ({"statistic": "cbet"}, 7),
        ({"statistic": "steal", "did": False}, 10),
    ],
)
def test_a_filter_finds_its_hands(wanted, hands):
    assert len(Filter(**wanted).of(sample_of(read(TWO_SESSIONS)))) == hands


def test_depth_is_the_most_that_the_seat_can_lose():
    stacks = [(200, 5000, 5000), (5000, 201, 100), (5000, 5000, 100)]
    sample = sample_of(made_up(*(no_limit(stacks=each).play("fold, fold") for each in stacks)), "p1")

    assert [line.title for line in breakdowns.by_depth(sample)] == ["Up to 20 BB", "20 to 40 BB", "Over 150 BB"]


def test_each_line_of_a_breakdown_names_the_filter_that_finds_it():
    sample = sample_of(read(TWO_SESSIONS) + read(gg_hand(50_000, CBET), currency="EUR", site="Winamax", table_size=9))

    for way in (*breakdowns.ways_for(sample).values(), breakdowns.by_starting_hand):
        assert sum(line.results.hands for line in way(sample)) == 18
        assert all(results_of(Filter(**line.filter).of(sample)) == line.results for line in way(sample))


def test_tournaments_are_apart_a_hand_counts_once_and_hidden_names_are_nobody():
    players = Players()
    for played in [*read(TWO_SESSIONS * 2), on_the_bubble(line="fold, fold, fold")]:
        players.add(played)

    assert {name: len(sample) for name, sample in players.samples(tournaments=False).items()} == {"Hero": 17}
    assert list(players.samples(tournaments=True)) == ["p1", "p2", "p3", "p4"]


@pytest.mark.slow
def test_sound_play_opens_as_the_charts_do_at_the_very_tables_that_were_met():
    six, short = no_limit(stacks=[1000] * 6).play("fold" + ", fold" * 4), no_limit(stacks=[100] * 3).play("fold, fold")
    charts = solve_preflop(seats=6), solve_preflop(seats=3, stack=10)
    early, button = (1 - chart.frequencies[0] for chart in charts)

    assert sound(sample_of(made_up(six), "p3"))["open"] == pytest.approx(early, abs=0.002)
    assert sound(sample_of(made_up(six, short, short), "p3"))["vpip"] == pytest.approx(
        (early + 2 * button) / 3, abs=0.002
    )


def test_a_game_that_has_no_sound_play_is_given_no_figure():
    omaha = deal("plo", stacks=[1000] * 6).play("raise 30, call, fold, fold, fold, fold, bet 30, fold")

    assert set(sound(sample_of(made_up(omaha), "p3")).values()) == {None}


def compared(hands, name):
    return {one.statistic.key: one for one in compare(sample_of(made_up(*hands), name))}


def small_blind(**lines):
    """Everyone folds to p1, who then does each thing so many times."""
    ends = {"raises": "raise 30, fold", "limps": "call, raise 40, fold", "folds": "fold"}
    hands = {name: no_limit(stacks=[1000] * 6).play("fold, " * 4 + end) for name, end in ends.items()}
    return compared([hands[name] for name, times in lines.items() for _ in range(times)], "p1")


@pytest.mark.parametrize("lines", [{"raises": 45, "folds": 55}, {"raises": 12, "limps": 60, "folds": 28}])
def test_a_small_blind_may_raise_or_fold_or_else_limp_as_the_charts_do(lines):
    found = small_blind(**lines)

    assert [found[key].verdict for key in ("limp", "open", "steal", "pfr")] == [""] * 4


@pytest.mark.parametrize(
    ("lines", "key", "verdict"),
    [({"raises": 100}, "steal", "high"), ({"limps": 100}, "limp", "high"), ({"folds": 100}, "steal", "low")],
)
def test_a_small_blind_that_does_one_thing_with_every_hand_is_told(lines, key, verdict):
    assert small_blind(**lines)[key].verdict == verdict


def test_never_donking_is_sound_and_one_position_is_not_held_to_the_figures_of_all():
    defends = no_limit(stacks=[1000] * 3).play("raise 30, fold, call, check, bet 30, fold")
    elsewhere = [
        no_limit(stacks=[1000] * 3, names=names).play("fold, fold") for names in (["p2", "a", "b"], ["a", "b", "p2"])
    ]
    donk = compared([defends] * 300 + elsewhere, "p2")["donk"]

    assert (donk.times, donk.chances, donk.sound_range[0], donk.verdict) == (0, 300, 0, "")
    assert compared([defends] * 30, "p2")["fold_to_cbet"].sound is None


def test_a_hand_without_a_date_is_in_no_month_session_or_span_of_days():
    sample = sample_of(read(gg_hand(0, CBET)) + read(gg_hand(1, CBET), played_at=None))

    assert [line.title for line in breakdowns.by_month(sample)] == ["March 2026"]
    assert (len(sample), len(breakdowns.stints(sample)), len(Filter(until=2**40).of(sample))) == (2, 1, 1)


def test_a_name_that_two_sites_write_in_different_cases_is_one_player():
    hands = read(gg_hand(0, CBET)) + made_up(no_limit(names=["HERO", "a", "b"]).play("fold, fold"))

    assert len(sample_of(hands)) == 2


def test_the_figures_that_ship_have_every_statistic():
    assert tuple(sound_play.self_play().counts) == COUNTS
    assert sound_play._chart_play()[0].statistics == [one.key for one in FIRST_ROUND]


@pytest.mark.parametrize(
    ("times", "chances", "theirs", "verdict"),
    [(29, 29, 1e9, ""), (70, 100, 1e9, "high"), (30, 100, 1e9, "low"), (60, 100, 1e9, ""), (90, 100, 40, "")],
)
def test_a_gap_is_named_only_where_it_is_too_wide_for_luck(times, chances, theirs, verdict):
    assert Compared(EVERY["cbet"], times, chances, 0.5, theirs).verdict == verdict


def test_amounts_are_written_as_players_write_them():
    assert [money(-1250.5, "USD"), money(3, "CAD", signed=True), money(-0.001, "EUR")] == [
        "−$1,250.50",
        "+3.00 CAD",
        "€0.00",
    ]
    assert [blinds(0.05, 0.1, "USD"), blinds(1, 2, "CAD"), blinds(50, 100, "")] == ["$0.05/$0.10", "1/2 CAD", "50/100"]
    assert [big_blinds(-12.54), big_blinds(1234.5678, signed=True)] == ["−12.5 BB", "+1,235 BB"]
