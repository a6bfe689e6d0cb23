import io
import json
import zipfile

import pytest
from typer.testing import CliRunner

from sidepot.cli import app
from sidepot.errors import InvalidError
from sidepot.history import files, text
from sidepot.history.files import HistoryFile, files_in, read_file, read_path
from sidepot.history.phh.codec import write_played
from sidepot.history.reading import History
from tests.history.other_sites import GG, IPOKER, SAME, WINAMAX, zipped
from tests.history.site_hands import CASH, DRAW, POSTS, TWICE
from tests.history.unusual_hands import ACPC, POKER_NOW


def told(found):
    return [(each.file, each.place, getattr(each.read, "results", None) or str(each.read)) for each in found]


def read_data(data, name="a.zip"):
    return [found for file in files_in(name, data) for found in read_file(file)]


def test_a_folder_is_read_by_name_with_its_zips_and_without_its_clutter(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "b" / "hands").write_text(WINAMAX, "utf-8")
    (tmp_path / "a.dat").write_bytes(zipped({"x/2.txt": GG + GG, "x/": "", "__MACOSX/._2.txt": "\0", "1.txt": "Hi"}))
    (tmp_path / ".DS_Store").write_bytes(b"\0\1")
    (tmp_path / "loop").symlink_to(tmp_path)
    won = (-5, 160, -170)

    assert told(read_path(tmp_path)) == [
        (
            f"{tmp_path}/a.dat/1.txt",
            1,
            "there is no hand in the file: expected PHH, or a poker site's history in English",
        ),
        (f"{tmp_path}/a.dat/x/2.txt", 1, won),
        (f"{tmp_path}/a.dat/x/2.txt", 2, won),
        (f"{tmp_path}/b/hands", 1, won),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_reads_alike_wherever_its_blocks_end(monkeypatch, encoding):
    joined = "".join(hand for site, hand in SAME.items() if site != "iPoker") + CASH[:300] + CASH
    phh = "".join(f"[{n}]\n{write_played(*History(hand))}" for n, hand in enumerate([CASH, DRAW, POSTS] * 2)) + "[7]\n="
    acpc = ACPC + "".join(ACPC.splitlines(keepends=True)[2:]) * 9
    for whole in (joined, phh, IPOKER * 3, POKER_NOW, acpc):
        data = whole.replace("\n", "\r\n").encode(encoding)
        expected = [getattr(each, "hand", str(each)) for each in History(whole)]
        for size in (601, 1024):
            monkeypatch.setattr(text, "BLOCK_BYTES", size)
            assert [getattr(each.read, "hand", str(each.read)) for each in read_data(data)] == expected


def test_a_hand_is_given_before_the_rest_of_its_file_is_read():
    def endless():
        while True:
            yield GG

    assert next(iter(History(endless))).results == (-5, 160, -170)


def test_a_files_size_is_its_number_of_hands():
    sizes = [next(files_in("a", whole.encode())).size() for whole in (CASH + DRAW, IPOKER, POKER_NOW, ACPC, "Hi")]

    assert sizes == [2, 1, 2, 3, 1]


def test_a_fault_in_the_middle_of_a_file_spoils_no_hand_before_it():
    def failing():
        yield from [GG, GG, GG]
        raise InvalidError("the disk is gone")

    assert [read for _, _, read in told(read_file(HistoryFile("a", failing)))] == [(-5, 160, -170)] * 2 + [
        "the disk is gone"
    ]


def with_password(data):
    directory = data.index(b"PK\1\2")
    return data[: directory + 8] + b"\1" + data[directory + 9 :]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (zipped({"a.txt": GG})[:-30], "damaged or cut off"),
        (zipped({"a.txt": GG}, zipfile.ZIP_STORED).replace(b"Vega", b"Lyra"), "damaged or cut off"),
        (zipped({}), "has no files"),
        (zipped({"b.zip": zipped({"a.txt": GG})}), "a zip in a zip"),
        (zipped({"a.txt": GG}, zipfile.ZIP_BZIP2), "unpack it first"),
        (with_password(zipped({"a.txt": GG})), "has a password"),
    ],
    ids=range(6),
)
def test_a_zip_that_cannot_be_read_says_why(data, words):
    (found,) = read_data(data)

    assert words in str(found.read)


def test_a_zip_past_a_limit_is_refused_before_any_of_it_is_read(monkeypatch):
    monkeypatch.setattr(files, "MOST_UNPACKED", 2**20)
    monkeypatch.setattr(files, "MOST_MEMBERS", 2)
    for members in ({"a": GG, "b": " " * 2**20}, {"a": GG, "b": GG, "c": GG}):
        assert told(read_data(zipped(members))) == [("a.zip", 1, "a zip can unpack to 1 MB and 2 files at most")]


def test_a_zip_of_too_many_files_is_refused_before_they_are_listed(monkeypatch):
    data = zipped({"a": GG, "b": GG, "c": GG})
    monkeypatch.setattr(files, "MOST_MEMBERS", 2)
    monkeypatch.setattr(zipfile, "ZipFile", None)

    assert told(read_data(data)) == [("a.zip", 1, "a zip can unpack to 400 MB and 2 files at most")]
    assert files.unpacked_size(io.BytesIO(data)) == len(data)


def test_a_member_unpacks_to_no_more_than_it_declares():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", GG * 1000)
        archive.getinfo("a.txt").file_size = 100

    assert told(read_data(buffer.getvalue())) == [("a.zip/a.txt", 1, "the zip is damaged or cut off")]


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_a_zip_is_converted_to_pokerstars_text_that_replays_to_the_same_stacks(tmp_path):
    (source := tmp_path / "export.zip").write_bytes(zipped({"a.txt": GG + TWICE, "b\x1b.txt": GG[:200]}))
    converted = run("convert", source, "--out", out := tmp_path / "out.txt", "--to", "pokerstars")
    lines = [json.loads(line) for line in run("replay", out, "--json").stdout.splitlines()]

    assert converted.stdout == f"2 converted, 1 refused: written to {out}\n"
    assert "export.zip/b?.txt: hand 1 (#HD101): the hand is cut off" in converted.stderr
    assert [line["finishing_stacks"] for line in lines] == [[820, 1160, 124880], [6972, 4973]]
    assert out.read_text("utf-8").startswith(
        "PokerStars Hand #101:  Hold'em No Limit ($0.05/$0.10 USD) - 2020/03/01 03:05"
    )


def test_converting_a_folder_never_reads_or_loses_its_own_former_output(tmp_path):
    (tmp_path / "a.txt").write_text(CASH)
    (kept := tmp_path / "b.txt").write_text(POSTS, "utf-8")

    assert "one of the files" in str(run("convert", tmp_path, "--out", kept, "--to", "pokerstars").exception)
    assert "kept in" in run("convert", tmp_path / "a.txt", "--out", kept, "--to", "pokerstars").stderr
    assert (tmp_path / "b.txt.1.bak").read_text("utf-8") == POSTS
