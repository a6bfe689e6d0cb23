import pytest

from sidepot.play.words import seats_in_words
from tests.kit import no_limit


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("fold", "HJ"),
        ("fold, raise 25, fold, call", "SB against HJ, BTN"),
        ("raise 25, fold, fold, raise 80, fold, fold", "UTG against BTN"),
        ("call, call, call, call, call", "BB against 5 players"),
        ("fold, fold, fold, raise 25, fold, call", "BB against BTN"),
    ],
)
def test_a_decision_is_placed_by_its_seat_and_those_who_have_come_in(line, words):
    assert seats_in_words(no_limit(stacks=[1000] * 6).play(line).hand.view_to_act()) == words
