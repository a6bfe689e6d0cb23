import csv
import io
import json
import re
from datetime import UTC, datetime
from itertools import repeat
from xml.sax.saxutils import escape

import pytest

from sidepot.errors import InvalidError
from sidepot.history.origin import Tournament
from sidepot.history.phh.codec import write_played
from sidepot.history.played import Played
from sidepot.history.reading import History, Refused
from sidepot.history.sites import pokernow
from sidepot.history.sites.parsing.amounts import read_amount
from sidepot.history.sites.pokerstars.writing import write_pokerstars
from sidepot.history.text import decode
from tests.history import other_sites, unusual_hands
from tests.history.other_sites import GG, IPOKER, OHH_FIELDS, SAME
from tests.history.site_hands import CASH, TOURNAMENT
from tests.history.unusual_hands import POKER_NOW, POKER_NOW_ENTRIES, UNUSUAL, poker_now

TEXTS = SAME | {name: text for name, (text, _) in UNUSUAL.items()}


def hands(text):
    found = list(History(text))
    assert not [str(each) for each in found if isinstance(each, Refused)]
    return found


def read(text):
    (only,) = hands(text)
    return only


def reason(text):
    (only,) = History(text)
    return str(only.error)


def results(played):
    return dict(zip(played.hand.state.setup.players, played.results, strict=True))


@pytest.mark.parametrize("site", SAME)
def test_one_hand_reads_alike_from_every_site(site):
    played, at_pokerstars = read(SAME[site]), read(CASH)
    origin, state = played.origin, played.hand.state

    assert (played.results, played.stakes, state.setup.rake) == ((-5, 160, -170), (5, 10), 15)
    assert (state.history, state.board) == (at_pokerstars.hand.state.history, at_pokerstars.hand.state.board)
    assert (origin.site, origin.hero, origin.tournament) == (site.partition(",")[0], 1, None)
    assert origin.played_at == datetime(2020, 3, 1, 8, 5, 7, tzinfo=UTC)
    assert origin.currency == ("EUR" if "€" in SAME[site] else "USD")
    assert origin.anonymous == (site in ("GGPoker", "partypoker, exported", "Bovada"))
    assert played.rake == (10 if site in ("GGPoker", "WPN", "WPN, old", "Vega Poker") else 15)
    assert origin.table_size == (0 if site in ("WPN, old", "Bovada") else 6)


@pytest.mark.parametrize("case", UNUSUAL)
def test_an_unusual_hand_has_the_results_that_the_site_paid(case):
    text, expected = UNUSUAL[case]

    assert [list(results(played).items()) for played in hands(text)] == [list(each.items()) for each in expected]


@pytest.mark.parametrize("case", TEXTS)
def test_writing_and_reading_again_keeps_every_result(case):
    for played in hands(TEXTS[case]):
        again = read(write_pokerstars(played))

        assert read(write_played(played))._replace(recorded_stacks=played.recorded_stacks) == played
        assert read(write_played(played)).results == played.results
        assert (results(again), again.stakes, again.origin.hero) == (results(played), played.stakes, played.origin.hero)
        assert again.hand.state.history == played.hand.state.history


def test_a_tournament_has_its_number_price_and_bounties():
    knocked_out = TOURNAMENT.replace(
        "*** SUMMARY", "Bob wins $1.25 for eliminating Eve and their own bounty\n*** SUMMARY"
    )
    info = {"tournament_number": 77, "currency": "USD", "buyin_amount": 4.5, "fee_amount": 0.5}
    in_chips = json.loads(json.dumps(OHH_FIELDS), parse_float=lambda amount: round(float(amount) * 100))
    in_chips["rounds"][-1]["actions"] = [{"player_id": 0, "action": "Check"}, {"player_id": 1, "action": "Check"}]
    in_chips["players"][0]["starting_stack"] = 1000
    in_chips["pots"] = [{"amount": 145, "player_wins": [{"player_id": 0, "win_amount": 145}]}]

    assert read(unusual_hands.GG_TOURNAMENT).origin.tournament == Tournament("77", 550, "USD")
    assert read(unusual_hands.IPOKER_TOURNAMENT).origin.tournament == Tournament("77", 500, "EUR")
    assert read(unusual_hands.WINAMAX_TOURNAMENT).origin.tournament == Tournament("77", 500, "EUR", (400, 225))
    assert read(knocked_out).origin.tournament == Tournament("77", 500, "USD", (0, 0, 0, 200), (0, 125, 0, 0))
    assert read(write_pokerstars(read(knocked_out))).origin.tournament == read(knocked_out).origin.tournament
    assert read(json.dumps({"ohh": in_chips | {"tournament_info": info}})).origin.tournament == Tournament(
        "77", 500, "USD"
    )


def test_cash_outs_are_marked():
    assert read(unusual_hands.GG_CASHED_OUT).origin.cashed_out == (2, 3)


@pytest.mark.parametrize("case", TEXTS)
def test_a_file_reads_alike_however_it_was_saved(case):
    text = TEXTS[case]
    saved = [
        text.encode("utf-16"),
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        text.replace("\n", " \r\r\n").encode(),
        text.strip().encode() if "♥" in text else text.strip().encode("cp1252"),
        text.replace("Ann c", "Ann\u00a0c").encode(),
        text.replace(" - ", " \N{EN DASH} ").encode(),
        f"My hands from Friday\n\n{text}\n\n\n".encode(),
    ]

    assert [hands(decode(data)) for data in saved] == [hands(text)] * len(saved)


def test_files_of_several_sites_can_be_joined_with_nothing_between_them():
    texts = [CASH, *(text for site, text in SAME.items() if site != "iPoker")]

    assert hands("".join(text.strip() for text in texts)) == list(map(read, texts))


@pytest.mark.parametrize("name", ["Ann folds", "An", "Seat 1: x", "Player 2", "a (2) [Kh]", "<b>&李", "=1+1", "p1"])
@pytest.mark.parametrize("site", [site for site in SAME if site not in ("Bovada", "GGPoker")])  # which hide names
def test_any_name_is_a_name(site, name):
    played = read(SAME[site].replace("Bob", escape(name) if site == "iPoker" else name))

    assert results(played) == results(read(write_pokerstars(played))) == {"Cy": -5, "Ann": 160, name: -170}


@pytest.mark.parametrize(
    "name", ["x\nAnn: folds", "PokerStars Hand #1: x", "Poker Hand #RC1:", '{"ohh":', "*** SUMMARY ***", " ", "Ann "]
)
def test_no_name_breaks_out_of_its_place_in_an_export(name):
    played = read(write_played(read(CASH)).replace('"Bob"', json.dumps(name)))

    assert read(write_pokerstars(played)).results == (-5, 160, -170)


@pytest.mark.parametrize("site", SAME)
def test_a_hand_whose_sums_disagree_is_refused(site):
    text = SAME[site]
    for paid in ("3.30", "3,30", "3.3\n"):
        text = text.replace(paid, paid.replace("3", "4", 1))

    assert re.search(r"4\.[34]\d", reason(text))


@pytest.mark.parametrize("site", SAME)
def test_a_hand_cut_off_at_any_line_is_never_misread(site):
    lines, whole = SAME[site].splitlines(keepends=True), read(SAME[site])
    for count in range(3, len(lines)):
        try:
            found = list(History("".join(lines[:count])))
        except InvalidError:
            continue
        assert all(each.results == whole.results for each in found if isinstance(each, Played))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (GG.replace("Hold'em No Limit ($0.05/", "ShortDeck No Limit ("), 'does not play "ShortDeck No Limit"'),
        (GG.replace("Hold'em No Limit", "PLO-5"), 'does not play "PLO-5"'),
        (other_sites.WINAMAX.replace("Holdem no", "5 Card Omaha pot"), 'does not play "5 Card Omaha pot limit"'),
        (other_sites.BOVADA.replace("HOLDEM No", "OMAHA HiLo Pot"), 'does not play "OMAHA HiLo Pot Limit"'),
        (unusual_hands.GG_THRICE.replace("*** TURN", "*** SECOND FLOP *** [3c 4c 5c]\n*** TURN"), "two boards at once"),
        (unusual_hands.GG_CASHED_OUT.replace("Hero collected $5 from pot", ""), '"Hero" is said to collect'),
        (other_sites.PARTY.replace("wins $3.30", "wins $2.30"), "2.30 is paid out, but 3.45 went in"),
        (unusual_hands.ACPC_LIMIT.replace("-50|-10|60", "-40|-10|50"), '"a" is said to be -40, but is -50'),
        ("STATE:0:crf:Ks|Js:-1|1:a|b", "Kuhn"),
        ("Full Tilt Poker Game #1: Table Vega\nSeat 1: Ann ($5)\n", "does not read hands from Full Tilt Poker"),
        (CASH.replace("PokerStars", "CoinPoker"), "does not read hands from CoinPoker"),
        (CASH.replace("PokerStars", "Kitchen"), '"Kitchen Hand #101:'),
        ("Winamax Poker - Tournament summary : Night(77)\nPlayer : Ann\n", "summary of a tournament"),
        ("variant = 'FR'\n", "it is razz"),
    ],
    ids=range(14),
)
def test_a_refusal_gives_the_true_reason(text, words):
    assert words in reason(text)


@pytest.mark.parametrize(
    ("word", "cents"),
    [
        ("$1,250.5", 125050),
        ("1.250,50 €", 125050),
        ("1 250 $", 125000),
        ("0,5€", 50),
        ("1'250", 125000),
        ("$ 3 USD", 300),
    ],
)
def test_an_amount_is_read_in_any_countrys_spelling(word, cents):
    assert read_amount(word, True) == cents


@pytest.mark.parametrize("word", ["0.125", "1,250,50", "1,25,000", "5k", "1..2", "-5", "1,250.000"])
def test_an_amount_that_could_mean_two_things_is_refused(word):
    with pytest.raises(InvalidError, match="as an amount"):
        read_amount(word, True)


def test_two_spaces_in_a_row_read_alike_when_both_are_no_break():
    assert hands(other_sites.BOVADA.replace("  [ME]", "\xa0\xa0[ME]")) == hands(other_sites.BOVADA)


def test_a_log_reads_alike_once_a_spreadsheet_has_rearranged_it():
    title, *rows = POKER_NOW.splitlines(keepends=True)

    assert hands(poker_now(POKER_NOW_ENTRIES, ";")) == hands("".join([title, *rows[::-1]])) == hands(POKER_NOW)
    csv.writer(moved := io.StringIO()).writerows(["", *row[::-1]] for row in csv.reader([title, *rows]))
    assert hands(decode(moved.getvalue().encode())) == hands(POKER_NOW)


@pytest.mark.parametrize("limit", ["MOST_LINES", "MOST_CHARACTERS"])
def test_a_log_past_its_limit_is_refused_before_the_rest_is_read(monkeypatch, limit):
    monkeypatch.setattr(pokernow, limit, 10_000)

    with pytest.raises(InvalidError, match=r"a Poker Now log can have .*10,000"):
        [*History(lambda: repeat(POKER_NOW))]


def test_a_logs_hero_is_whoever_showed_your_hand_or_else_is_told_by_the_rows_numbers():
    def heroes(entries):
        return [played.hand.state.setup.players[played.origin.hero] for played in hands(poker_now(entries))]

    second_row = POKER_NOW_ENTRIES.replace("Your hand", "Noise\nYour hand")

    assert heroes(second_row) == ["Ann", "Ann"]
    assert heroes(second_row.replace("is A♥, 10♦", "is 5♠, 5♣")) == ["Bob", "Bob"]


def test_a_short_big_blind_in_a_log_does_not_lower_the_stakes():
    first = POKER_NOW_ENTRIES.partition("-- starting hand #2")[0]
    second = """\
-- starting hand #2  (No Limit Texas Hold'em) (dealer: Bob) --
Player stacks: #1 Ann (1) | #4 Bob (99)
Bob posts a small blind of 1
Ann posts a big blind of 1 and go all in
Flop:  [A♠, K♣, 2♥]
Turn: A♠, K♣, 2♥ [3♣]
River: A♠, K♣, 2♥, 3♣ [9♦]
Ann collected 2 from pot
-- ending hand #2 --"""

    assert [played.stakes for played in hands(poker_now(first + second))] == [(1, 2), (1, 2)]


@pytest.mark.parametrize("entity", ['SYSTEM "{file}"', '"{swollen}"'])
@pytest.mark.parametrize("before", ["<session", "<general><gametype>", "<game ", "<players>"])
def test_xml_neither_reads_a_file_nor_expands(tmp_path, entity, before):
    (secret := tmp_path / "secret.txt").write_text("HA DK")
    doubling = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    doctype = f'<!DOCTYPE x [<!ENTITY e0 "x">{doubling}<!ENTITY cards {entity}>]>'
    text = IPOKER.replace(before, doctype.format(file=secret.as_uri(), swollen="&e9;") + before, 1)

    assert "XML can't be read" in reason(text.replace("HA DK", "&cards;"))
