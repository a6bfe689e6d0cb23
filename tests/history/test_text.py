import pytest

from sidepot import InvalidError
from sidepot.history.phh.journal import Journal
from sidepot.history.reading import History
from sidepot.history.text import decode, read_text
from tests.history.site_hands import CASH
from tests.kit import CASES

ZOE = CASH.replace("Ann", "Zoë")
PHH = (CASES / "ok-heads-up-order.phh").read_text()
USUAL = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]
UNMARKED = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("encoding", USUAL + UNMARKED)
def test_each_encoding_is_read(encoding):
    assert decode(ZOE.encode(encoding)) == ZOE


@pytest.mark.parametrize("encoding", USUAL)
@pytest.mark.parametrize("text", ["", "a", "é", "Zoë", "€1\n"])
def test_a_tiny_file_is_read(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_that_comes_only_after_megabytes_is_read(encoding):
    assert decode((CASH * 3000 + ZOE).encode(encoding)).endswith(ZOE)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_cut_in_mid_character_keeps_its_whole_hands(encoding):
    whole, cut = History(decode((ZOE + ZOE[: ZOE.index("ë") + 1]).encode(encoding)[:-1]))

    assert [whole] == list(History(ZOE))
    assert "cut off" in str(cut)


def test_half_a_last_line_end_spoils_no_hand():
    assert decode(PHH.encode("utf-16")[:-1]) == PHH[:-1]


def test_a_picture_is_no_text():
    with pytest.raises(InvalidError, match="not a text file"):
        decode(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))


def test_a_journal_does_not_add_to_half_a_character(tmp_path):
    (path := tmp_path / "hands.phhs").write_bytes(saved := f"[1]\n{PHH}# Zoë Zoë".encode()[:-1])

    with pytest.raises(InvalidError, match="cut off in mid-character"):
        Journal(path)
    assert path.read_bytes() == saved


def test_a_journal_goes_on_from_a_file_that_windows_saved(tmp_path):
    (path := tmp_path / "hands.phhs").write_bytes(f"[7]\n{PHH}\x1a".replace("\n", "\r\n").encode("utf-8-sig"))

    Journal(path).add_written([PHH])

    assert list(History(read_text(path))) == list(History(PHH)) * 2
    assert "[8]" in path.read_text()


@pytest.mark.parametrize("encoding", USUAL + UNMARKED)
@pytest.mark.parametrize("more", ["", "a", "ab", "abc"])
def test_zeros_that_a_power_cut_left_at_the_end_are_no_part_of_the_text(encoding, more):
    assert decode((ZOE + more).encode(encoding) + bytes(4096)) == ZOE + more


@pytest.mark.parametrize("damaged", [ZOE.encode().partition(b"\xab")[0], ZOE.encode("cp1252")])
@pytest.mark.parametrize("gap", ["\n\n\n", "\r\n\r\n"])
def test_a_bad_byte_in_mid_file_spoils_no_other_hand(damaged, gap):
    text = decode(gap.encode().join([ZOE.encode(), damaged, ZOE.encode()]))

    assert text.startswith(ZOE)
    assert text.endswith(ZOE)
    assert text.count(ZOE) == 2 + (damaged == ZOE.encode("cp1252"))
