from dataclasses import replace

import pytest

from sidepot.history.payout import with_rake
from sidepot.history.reading import History
from sidepot.rules import Hand
from tests.history.site_hands import SIDE_POT, TOURNAMENT, TWICE
from tests.history.unusual_hands import GG_THRICE


@pytest.mark.parametrize("text", [GG_THRICE, SIDE_POT, TOURNAMENT, TWICE], ids=range(4))
def test_a_rake_taken_afterwards_gives_the_hand_that_the_rules_play_under_it(text):
    (played,) = History(text)
    whole = with_rake(played.hand, 0)

    for rake in range(1, 12):
        assert with_rake(whole, rake) == Hand.start(replace(whole.state.setup, rake=rake), whole.events)
