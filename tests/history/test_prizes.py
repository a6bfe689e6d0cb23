import pytest

import sidepot
from sidepot.history.phh.codec import read_hand, write_hand, write_played
from tests.kit import no_limit


def test_a_tournaments_prizes_and_field_go_to_phh_and_back():
    hand = no_limit(prizes=(50, 32.5, 17.5), field=(700, 1)).play("fold").hand
    played = read_hand(write_hand(hand)).played()
    view = read_hand(write_played(played)).replay().view(0)

    assert (view.prizes, view.field, dict(played.user_fields)) == ((50, 32.5, 17.5), (700, 1), {})


@pytest.mark.parametrize("line", ['_prizes = "a car"', "_prizes = [1, 2]", "_prizes = [nan]", "_field = [5]"])
def test_another_programs_use_of_those_names_is_passed_on(line):
    played = read_hand(f"{write_hand(no_limit().hand)}{line}\n").played()

    assert (played.hand.view(0).prizes, played.hand.view(0).field) == ((), ())
    assert line in write_played(played)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"prizes": [20, 30]}, "from first place down"),
        ({"prizes": ["50"]}, "prizes are numbers"),
        ({"prizes": [float("nan")]}, "a prize is a number"),
        ({"field": [0]}, "a stack at another table"),
        ({"field": [5] * 1001}, "at most 1,000 players"),
    ],
)
def test_a_deal_refuses_prizes_and_fields_that_cannot_be(given, cause):
    with pytest.raises(sidepot.SidepotError, match=cause):
        sidepot.deal(**given)
