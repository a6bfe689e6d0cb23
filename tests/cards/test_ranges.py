import pytest

from sidepot import Range, SidepotError


@pytest.mark.parametrize(
    ("short", "spelt_out", "holdings"),
    [
        ("QQ+", "QQ KK AA", 18),
        ("AJo+", "AJo AQo AKo", 36),
        ("76s-54s", "76s 65s 54s", 12),
        ("22 - 44", "22 33 44", 18),
        ("A2s-A5s", "A5s A4s A3s A2s", 16),
        ("J9o-86o", "J9o T8o 97o 86o", 48),
        ("AK", "AKs AKo", 16),
        ("ka", "AK", 16),
        ("A10S;\r\n1010,", "ATs TT", 10),
        ("AKs", "AhKh K♠A♠ acKC AdKd", 4),
        ("A2s+, KTs+, QJs+", "A2s-AKs KTs KJs KQs QJs", 64),
    ],
)
def test_shorthand_means_the_hands_that_it_stands_for(short, spelt_out, holdings):
    assert Range.parse(short) == Range.parse(spelt_out)
    assert len(Range.parse(short)) == holdings


def test_random_is_every_holding():
    assert len(Range.parse("random")) == 52 * 51 // 2


def test_a_later_weight_overrides_an_earlier_one():
    hands = Range.parse("AK, AKo:0.5, AhKd:25%, AsKs:0")
    assert [hands[holding] for holding in ("AhKh", "AcKd", "KdAh", "AsKs", "2c2d")] == [1, 0.5, 0.25, 0, 0]
    assert "AsKs" not in hands


@pytest.mark.parametrize(
    "text",
    [
        "",
        ",",
        "A",
        "AKx",
        "AAs",
        "AKs-QTs",
        "AKs-AQo",
        "AA-AK",
        "QQ++",
        "AhAh",
        "AhKh+",
        "AK:2",
        "AK:-1",
        "AK:",
        "AK:nan",
        "76s+",
        "AA," * 20_000,
        "AA:" + "1" * 39_000 + "x",
    ],
    ids=lambda text: text[:10],
)
def test_what_cannot_be_read_is_an_error_and_never_a_guess(text):
    with pytest.raises(SidepotError):
        Range.parse(text)
