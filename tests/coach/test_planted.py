"""The coach, against plays that any good player would agree on."""

import pytest

from sidepot.coach.grades import grade
from tests.coach.planted import plays


def marked_down(play):
    view, action = play.asked()
    return grade(view, [None] * len(view.players), action).erred


@pytest.mark.slow
@pytest.mark.parametrize("after_the_flop", [False, True])
def test_nine_in_ten_textbook_errors_are_marked_down_and_no_textbook_right_play_is(after_the_flop):
    # In the file's order, so that a spot's plays share its solves.
    verdicts = {play: marked_down(play) for play in plays() if ("/" in play.spot) == after_the_flop}
    errors, rights = ([play for play in verdicts if play.right == right] for right in (False, True))
    missed = [str(play) for play in errors if not verdicts[play]]

    assert min(len(errors), len(rights)) >= 50
    assert [str(play) for play in rights if verdicts[play]] == []
    assert len(missed) <= len(errors) / 10, missed
