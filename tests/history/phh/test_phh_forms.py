"""What the PHH standard allows, or people write, beyond the plainest form."""

import json
import tomllib
import warnings
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import pytest
from pokerkit import Automation, FixedLimitTexasHoldem, HandHistory
from typer.testing import CliRunner

from sidepot import SidepotError
from sidepot.cli import app
from sidepot.history.phh.codec import read_hand, write_hand, write_played
from sidepot.history.reading import History
from tests.kit import no_limit

FILES = Path(__file__).with_name("files")
RAKED = (FILES / "winnings-after-rake.phh").read_text()
UNSHOWN = (FILES / "unknown-cards-shown.phh").read_text()


def read(text):
    """Whatever is read must also outlast conversion."""
    played = read_hand(text).played()
    again = read_hand(write_played(played)).played()
    assert (again.hand, again.recorded_stacks) == (played.hand, played.recorded_stacks)
    assert (again.origin, again.fingerprint) == (played.origin, played.fingerprint)
    return played


def pokerkit_stacks(text):
    with warnings.catch_warnings(action="ignore"):
        return tuple(list(HandHistory.loads(text))[-1].stacks)


@pytest.mark.parametrize(
    ("winnings", "stacks", "recorded"),
    [
        ("[190, 0]", (290, 100), None),
        ("[200, 0]", (300, 100), None),
        ("[189.5, 0]", (290, 100), [289.5, 100]),
        ("[199.5, 0]", (300, 100), [299.5, 100]),
        ("[240, 0]", (290, 100), None),  # with the 50 that nobody called
        ("[100, 0]", (300, 100), None),  # the profit
        ("[100, -100]", (300, 100), None),
        ("[0, 0]", (300, 100), None),
        ("[100, 90]", (290, 100), [200, 190]),  # a deal
    ],
)
def test_winnings_tell_the_rake(winnings, stacks, recorded):
    played = read(RAKED.replace("[190, 0]", winnings))

    assert (played.hand.state.stacks, played.recorded_stacks) == (stacks, recorded)


def test_winnings_with_a_loss_among_them_are_net_results():
    played = read(RAKED.replace("[190, 0]", "[90, -100]"))

    assert (played.hand.state.stacks, played.recorded_stacks) == ((290, 100), None)


def test_winnings_tell_which_pot_paid_the_rake():
    table = no_limit(stacks=(100, 300, 300), holes=["AsAd", "KsKd", "7c2d"], board="3h8h9cJd4s")
    text = write_hand(table.play("all-in, call, call").hand).replace("finishing_stacks", "_ignored")

    played = read(text + "winnings = [270, 400, 0]")

    assert (played.hand.state.stacks, played.recorded_stacks) == ((270, 400, 0), None)


def test_converting_keeps_winnings_and_what_describes_the_hand():
    text = RAKED + "author = 'Zoë'\nseats = [4, 2]\ncurrency = 'JPY'\ntime_banks = [30, 12.5]\n"
    before, after = tomllib.loads(text), tomllib.loads(write_played(read(text)))

    assert {name: after[name] for name in before} == before


@pytest.mark.parametrize(
    ("zone", "day", "hour"),
    [
        ("time_zone_abbreviation = 'PDT'", 2, 5),
        ("time_zone_abbreviation = 'PST'", 2, 6),
        ("time_zone_abbreviation = 'ET'", 2, 2),
        ("time_zone_abbreviation = 'CEST'", 1, 20),
        ("time_zone_abbreviation = 'UTC-03:00'", 2, 1),
        ("time_zone = 'PDT'", 2, 5),
        ("time_zone_abbreviation = 'CST'\ntime_zone = 'Asia/Shanghai'", 1, 14),
    ],
)
def test_the_time_is_in_its_zone(zone, day, hour):
    played = read(RAKED.replace("time_zone_abbreviation = 'PDT'", zone))

    assert played.origin.played_at == datetime(2024, 7, day, hour, tzinfo=UTC)


def test_the_fingerprint_is_the_one_that_notepads_have_stored():
    assert read(RAKED).fingerprint == "a63ad4317de2d8eed6f8e77d3b044212"
    assert read(RAKED.replace("[200, 200]", "[inf, inf]")).fingerprint == "358f376d3ee7573acce01d0df0626327"


def test_an_unknown_stack_has_one_value_and_stays_unknown(tmp_path):
    whole = RAKED.replace("[200, 200]", "[inf, inf]")
    (path := tmp_path / "hands.phhs").write_text(f"[1]\n{whole}[2]\n{whole.replace('[1, 2]', '[0.5, 2]')}")

    lines = CliRunner().invoke(app, ["replay", str(path), "--json"]).stdout.splitlines()

    assert [json.loads(line)["finishing_stacks"] for line in lines] == [[10**12 + 90, 10**12 - 100]] * 2
    assert "starting_stacks = [inf, inf]" in write_played(read(whole))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ("p1 sm ????", "p1 sm ??Ad"),
        ("p1 sm ????", "p1 sm ??7d"),
        ("dh p1 ????", "dh p1 AsAh"),
        ("'p2 sm 4cJc', 'p1 sm ????'", "'p2 sm ??Jc', 'p1 sm 2d??'"),
        ("'d db 5c7c7s', ", "'p2 sm ????', 'p1 sm ????', 'd db 5c7c7s', "),
        ("'d dh p1 ????', 'd dh p2 ????'", "'d dh p1 ??', 'd dh p2 4c', 'd dh p1 ??', 'd dh p2 Jc'"),
        ("'d db 5c7c7s'", "'d db 5c', 'd db 7c', 'd db 7s'"),
    ],
)
def test_cards_shown_in_part_or_dealt_singly_give_pokerkits_stacks(old, new):
    state = read(text := UNSHOWN.replace(old, new)).hand.state

    assert (state.over, state.stacks) == (True, pokerkit_stacks(text))


def test_cards_may_be_shown_again_or_one_after_the_other():
    text = UNSHOWN.replace("'d db 9d'", "'p2 sm 4cJc', 'p1 sm As??', 'd db 9d'").replace("sm ????", "sm ??Ah")

    assert read(text).hand.state.stacks == (200, 0)


def test_where_nobody_shows_only_the_files_word_names_a_winner():
    text = UNSHOWN.replace("4cJc", "????")

    assert not read(text).hand.state.over
    assert not read(text.replace("p1 sm ????", "p1 sm ??2d")).hand.state.over  # the two does not play
    assert read(text + "winnings = [195, 0]").hand.state.stacks == (195, 0)
    assert read(text + "finishing_stacks = [0, 200]").hand.state.stacks == (0, 200)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("p1 sm ????", "p1 sm ??Jc", "action 9 .* Jc has already been dealt"),
        ("p1 sm ????", "p1 sm ??5c", "action 9 .* 5c has already been dealt"),
        ("p1 sm ????", "p1 sm ??", "action 9 .* all 2 cards"),
        ("dh p1 ????", "dh p1 ??", "action 1 .* is dealt 2 cards, not 1"),
        ("5c7c7s", "5c7c7s8s", "action 5 .* takes 3, not 4"),
    ],
)
def test_a_wrong_show_or_deal_is_still_refused(old, new, reason):
    with pytest.raises(SidepotError, match=reason):
        read(UNSHOWN.replace(old, new))


def test_pokerkits_limit_hands_are_read_unless_a_cap_is_given():
    random, game, capped = Random(0), FixedLimitTexasHoldem(tuple(Automation), True, 0, (60, 120), 120, 240), 0
    for _ in range(12):
        state = game(12_000, 3)
        while state.status:
            raising = state.can_complete_bet_or_raise_to() and random.random() < 0.7
            state.complete_bet_or_raise_to() if raising else state.check_or_call()
        text = HandHistory.from_game_state(game, state).dumps()

        assert read(text).hand.state.stacks == tuple(state.stacks)
        capped += "capped at a bet and 3 raises" in str(*History(text, max_raises=3))
    assert 0 < capped < 12


def test_pokerkit_differs_on_a_short_big_blind_as_the_manual_says():
    table = no_limit(stacks=(100, 7, 100), holes=["AsAd", "KsKd", "7c2d"], board="3h8h9cJd4s")
    text = write_hand(table.play("call, call" + ", call" * 6).hand)

    assert read(text).hand.state.stacks == (117, 0, 90)
    assert pokerkit_stacks(text) == (114, 0, 93)


@pytest.mark.parametrize(
    ("blinds", "bet", "stacks"),
    [
        ("[0.125, 0.25]", "0.625", [200.625, 199.375]),
        ("[1e-7, 2e-7]", "2.5", [202.5, 197.5]),
        ("[0.1, 0.1]", "0.30000000000000004", [200.3, 199.7]),
        ("[1, 2]", "1E+2", [300, 100]),
        ("[0.1, 0.1]", "33.333333333333336", [233.33333333, 166.66666667]),
    ],
)
def test_any_fraction_is_read(tmp_path, blinds, bet, stacks):
    text = RAKED.replace("[1, 2]", blinds).replace("cbr 100", f"cbr {bet}").replace("min_bet = 2", "min_bet = 0.1")
    (path := tmp_path / "hand.phh").write_text(text := text.replace("winnings = [190, 0]", ""))

    assert read(text).hand.state.over
    assert json.loads(CliRunner().invoke(app, ["replay", str(path), "--json"]).stdout)["finishing_stacks"] == stacks


@pytest.mark.parametrize(
    "text",
    [
        f"```toml\n{RAKED}```\n",
        f"Here's the hand:\n\n~~~\n[1]\n{RAKED}~~~\nWas it right?",
        RAKED.replace(" ", "\xa0"),
        RAKED.replace("'NT'", "‘NT’").replace("'p2 f'", "“p2 f”"),
        RAKED.replace("min_bet = 2", 'min_bet = "2"').replace("[190, 0]", "['190', '0']"),
    ],
    ids=range(5),
)
def test_a_pasted_hand_reads_like_a_clean_one(text):
    assert list(History(text)) == [read(RAKED)]


def test_a_note_keeps_its_fences_spaces_and_quotes():
    note = "a\xa0“b”\n```\n‘c’\n```\n"

    assert read(f"{RAKED}_note\xa0= '''{note}'''").user_fields == {"_note": note}
