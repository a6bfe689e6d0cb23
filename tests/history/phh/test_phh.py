import tomllib
from datetime import UTC, datetime

import pytest

from sidepot import InvalidError, SidepotError
from sidepot.history.phh.codec import read_hand, read_hands, write_hand, write_played
from sidepot.history.phh.journal import Journal
from sidepot.history.text import decode, read_text
from tests.kit import CASES, no_limit, real_hands, sidepot_json

HAND = (CASES / "ok-heads-up-order.phh").read_text()


@pytest.mark.slow
def test_all_pluribus_hands_replay_to_their_stacks():
    records = list(read_hands(read_text(real_hands("pluribus.phhs"))))

    assert len(records) == 10_000
    for record in records:
        # The file splits an odd chip in halves, where the earlier seat gets it whole.
        halves = iter([0.5, -0.5])
        expected = tuple(stack + next(halves) if stack % 1 else stack for stack in record.finishing_stacks)
        assert record.replay().state.stacks == expected


def test_all_world_series_hands_replay_to_their_stacks():
    records = list(read_hands(read_text(real_hands("wsop.phhs"))))

    assert len(records) == 25
    assert [list(record.replay().state.stacks) for record in records] == [record.finishing_stacks for record in records]


@pytest.mark.parametrize(
    "data",
    [
        HAND.encode("utf-8-sig"),
        HAND.encode("utf-16"),
        HAND.encode("utf-16-le"),
        ("# café\n" + HAND).encode("cp1252"),
        HAND.replace("\n", "\r\n\r\n").encode(),
        HAND.replace("\n", "\r").encode(),
        HAND.upper().replace("FALSE", "false").encode(),
        HAND.replace("500", "500.0").encode(),
        (HAND + "[_notes]\nseen = true\n").encode(),
    ],
    ids=range(9),
)
def test_an_ordinary_file_reads_like_a_clean_one(data):
    assert read_hand(decode(data)).replay() == read_hand(HAND).replay()


def test_a_broken_hand_does_not_spoil_the_rest_of_the_file():
    text = f"[1]\n{HAND}[2]\nvariant = \n[2]\n{HAND}"

    first, broken, last = read_hands(text)

    assert first == last == read_hand(HAND)
    assert f"line {HAND.count(chr(10)) + 3}" in str(broken)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("'NT'", "'F7S'", '"F7S" is not one that sidepot plays'),
        ("min_bet", "smallest", "min_bet is missing"),
        ("[500, 500]", "[500, 500, 500]", "3 stacks but 2 blinds"),
        ("[500, 500]", "[500, 0]", "p2 has no chips"),
        ("[500, 500]", "[500, '1,000']", 'starting_stacks has the text "1,000"'),
        ("p2 cbr 30", "p2 cbr 19.999", r"the smallest raise is to 20,?000 \(counting in chips of 1/1,000\)"),
        ("p2 cbr 30", "p2 cbr 19.99", r"the smallest raise is to 2,?000 \(counting in cents\)"),
        ("[500, 500]", "[500, 10.5]\n_cents_of = 'USD'", "whole chips"),
        ("min_bet", "a." * 90_000 + "a = 1\nmin_bet", "over 32 parts"),
        ("min_bet", "'a' . \"b\" ." * 20 + "c = 1\nmin_bet", "over 32 parts"),
        ("min_bet", f"hand = 0x{'f' * 4000}\nmin_bet", "1,000 digits"),
        ("[500, 500]", "[500, nan]", "whole chips"),
        ("[500, 500]", "[" * 5000, "nested too deeply"),
        ("p2 cbr 30", "p2 cbr 15", 'action 3 "p2 cbr 15": the smallest raise is to 20'),
        ("p2 cbr 30", "p7 cbr 30", "there is no p7"),
        ("p2 cbr 30", "p2 dances", "no PHH action"),
        ("p2 cbr 30", "p2 sm JsJd", "it is p2's turn"),
        (HAND, "# nothing", "no hand in the file"),
    ],
    ids=range(18),
)
def test_a_refusal_names_the_cause(old, new, reason):
    with pytest.raises(SidepotError, match=reason):
        read_hand(HAND.replace(old, new)).replay()


def test_what_only_describes_a_hand_is_left_out_where_it_is_absurd():
    text = HAND.replace("[670, 330]", f"[{10**400}, 330]") + f"year = 2024\ntime_zone = '{'A/' * 2000}B'\n"

    played = read_hand(text).played()

    assert (played.recorded_stacks, played.origin.played_at) == (None, datetime(2024, 1, 1, tzinfo=UTC))


CENTS = """variant = 'NT'
ante_trimming_status = true
antes = [0, 0, 0]
blinds_or_straddles = [0.10, 0.25, 0]
min_bet = 0.25
starting_stacks = [25, 1.15, 8.20]
actions = ['d dh p1 2c3d', 'd dh p2 AsAd', 'd dh p3 KsKd', 'p3 cbr 0.57', 'p1 f', 'p2 cbr 1.15', 'p3 cc',
  'p2 sm AsAd', 'p3 sm KsKd', 'd db 7h8h2s', 'd db Jc', 'd db 4d']
finishing_stacks = [24.9, 2.4, 7.05]
currency = 'EUR'
"""


def test_a_hand_with_fractions_is_played_in_cents_and_converts_to_them():
    played = read_hand(CENTS).played()
    again = read_hand(write_played(played)).played()

    assert (played.hand.state.stacks, played.recorded_stacks) == ((2490, 240, 705), None)
    assert (again.hand, again.origin.currency, again.fingerprint) == (played.hand, "EUR", played.fingerprint)


def test_a_fraction_counts_in_a_bet_but_not_in_a_remark():
    assert read_hand(HAND.replace("p1 cbr 100", "p1 cbr 100.5")).replay().state.stacks == (67_050, 32_950)
    assert read_hand(HAND.replace("p1 cbr 100", "p1 cbr 100.0 # 0.7 pot")).replay().state.stacks == (670, 330)


def test_replay_gives_fractions_back_in_the_files_own_unit(tmp_path):
    (tmp_path / "hand.phh").write_text(CENTS)

    assert sidepot_json("replay", tmp_path / "hand.phh")["finishing_stacks"] == [24.9, 2.4, 7.05]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_a_journal_does_not_add_to_a_file_in_another_encoding(tmp_path, encoding):
    (path := tmp_path / "hands.phhs").write_bytes(saved := f"[1]\n# café\n{HAND}".encode(encoding))

    with pytest.raises(InvalidError, match="not plain UTF-8"):
        Journal(path)
    assert path.read_bytes() == saved


def test_rake_posts_and_second_boards_read_back():
    hand = no_limit(stacks=[100] * 4, posts=(0, 0, 0, 10), runs=2, rake=3).play("all-in, call, fold, fold").hand

    assert read_hand(write_hand(hand)).replay() == hand


def test_a_check_by_the_last_player_with_chips_may_be_written_or_left_out():
    start = "variant='NT'\nantes=[0,0,0]\nblinds_or_straddles=[5,10,0]\nmin_bet=10\nstarting_stacks=[99,99,8]\n"
    actions = ["d dh p1 2c3c", "d dh p2 AsAd", "d dh p3 KsKd", "p3 cc", "p1 f"]

    with_check, without = (read_hand(f"{start}actions={listed}").replay() for listed in ([*actions, "p2 cc"], actions))

    assert with_check == without


def test_a_journal_adds_to_earlier_hands_and_overwrites_nothing(tmp_path):
    hand = read_hand(HAND).replay()
    for _ in range(2):
        Journal(tmp_path / "hands.phhs").add(hand)
    (tmp_path / "letter.txt").write_text("Dear all")

    assert [record.replay() for record in read_hands(read_text(tmp_path / "hands.phhs"))] == [hand, hand]
    with pytest.raises(InvalidError, match="choose another name"):
        Journal(tmp_path / "letter.txt")


def test_user_defined_fields_are_read_and_outlast_conversion(tmp_path):
    own = '_note = """Too "loose"?\n[sic]\n"""\n_Tags = ["a", {On = 2024-07-01}]\n[_study]\n"Seen by" = {Ann = true}\n'
    (source := tmp_path / "hand.phh").write_text(f"{HAND}_rake = 0\n{own}")

    sidepot_json("convert", source, source, "--out", out := tmp_path / "out.phhs")

    assert read_hand(source.read_text()).user_fields == tomllib.loads(own)
    assert [record.played().user_fields for record in read_hands(out.read_text())] == [tomllib.loads(own)] * 2
