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


@pytest.mark.parametrize(
    ("pasted", "plain"),
    [
        ("AA,[50.0]KK,AKs[/50.0]", "AA, KK:0.5, AKs:0.5"),
        ("[25]QQ-TT[/25], AA, [12,5]AK[/12,5]", "QQ-TT:0.25, AA, AK:0.125"),
        ("QQ@50", "QQ:0.5"),
        ("AA@100,QQ@50,99,88@0.5", "AA, QQ:0.5, 99, 88:0.005"),
        ("{ QQ+, AK }", "QQ+, AK"),
        ("QQ+;AKs:0,5;AQs:0,125;AJs:37,25%;ATs:1,0", "QQ+, AKs:0.5, AQs:0.125, AJs:0.3725, ATs"),
        ("AK:1,99,AQ:0,75s,AJ:0.5,88,AT:0, 77", "AK, 99, 75s, AJ:0.5, 88, 77"),
        ("15%", "77+, A7s+, K9s+, QTs+, JTs, ATo+, KTo+, QJo"),  # as PokerStove gives it
        ("2,5 %", "2.5%"),
        ("100%", "random"),
        ("5%-15%", "15%, 5%:0"),
    ],
)
def test_a_range_from_another_program_reads_as_it_does_there(pasted, plain):
    assert Range.parse(pasted) == Range.parse(plain)


def test_a_group_weighs_each_of_its_hands():
    hands = Range.parse("AA,[50.0]KK,AKs[/50.0]")
    assert (len(hands), hands.weights.sum()) == (6 + 6 + 4, 6 + 3 + 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("QQ+,AKs:0,75,AQs:0,25", 'comma in ":0,75"'),
        ("QQ@33,33", "comma"),
        ("22,5%", "comma"),
        ("AKo 50%", "colon"),
        ("QQ@0.5", "fraction"),
        ("[50]QQ, JJ", "never closed"),
        ("QQ[/50]", "group"),
        ("[50]QQ[/25]", "group"),
        ("[150]QQ[/150]", "0 to 100"),
        ("150%", "100%"),
    ],
)
def test_a_doubtful_range_is_refused_with_its_cause(text, cause):
    with pytest.raises(SidepotError, match=cause):
        Range.parse(text)


def test_a_range_prints_as_its_shorthand():
    assert repr(Range.parse("AA, KK, QQ")) == "<Range of 18 holdings: QQ+>"
