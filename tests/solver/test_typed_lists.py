import pytest

from sidepot.errors import InvalidError
from sidepot.solver.typed_lists import LONGEST, read_list


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("50,30,20", [50, 30, 20]),
        ("50,30", [50, 30]),
        (" 50, 30, 20, ", [50, 30, 20]),
        ("50%,30%", [50, 30]),
        ("50%,30%, 20 %", [50, 30, 20]),
        ("50/30/20", [50, 30, 20]),
        ("500,300,200", [500, 300, 200]),
        ("1000,600,400", [1000, 600, 400]),
        ("62.5,37.5", [62.5, 37.5]),
        ("1,500", [1500]),
        ("1,000,000", [1e6]),
        ("1,500 3,000 250,000", [1500, 3000, 250_000]),
        ("$1,000.50, $600, 400 €", [1000.5, 600, 400]),
        ("$1,000", [1000]),
        ('\ufeff"1,500"\r\n2\u202f500\r\n\r\n900\t12bb\r\n', [1500, 2500, 900, 12]),
        ("1.1k; 2M", [1100, 2e6]),
    ],
)
def test_a_list_is_read_as_it_was_meant(text, numbers):
    assert read_list(text, "the stacks") == numbers


def test_numbers_too_small_for_thousands_end_at_every_comma():
    assert read_list("12,100", "the stacks", thousands=False) == [12, 100]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,000,600,400", "two ways"),
        ("1,500,2,500", "two ways"),
        ("62,5 37,5", "two ways"),
        ("1 500 3 000", "thousands with no space"),
        ("Ann 1500", '"ann" is not a number'),
        ("nan inf", "not a number"),
        (" , ", "give the stacks"),
        pytest.param("1" * (LONGEST - 1) + "x", "not a number", id="no backtracking"),
        pytest.param("1" * (LONGEST + 1), "30,000 characters", id="long"),
    ],
)
def test_a_doubtful_list_is_refused_with_its_cause(text, cause):
    with pytest.raises(InvalidError, match=cause):
        read_list(text, "the stacks")
