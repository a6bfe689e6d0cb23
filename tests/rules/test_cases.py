"""One recorded hand per rule. The first comment in each file states the rule."""

import re

import pytest

from sidepot.history.phh.actions import ActionError
from sidepot.history.phh.codec import read_hand
from tests.kit import CASES

ILLEGAL = sorted(CASES.glob("*illegal-*.phh"))
LEGAL = sorted(set(CASES.glob("*.phh")) - set(ILLEGAL))


@pytest.mark.parametrize("case", LEGAL, ids=lambda case: case.stem)
def test_a_legal_hand_ends_with_its_stacks(case):
    record = read_hand(case.read_text())
    state = record.replay().state

    assert state.over
    assert list(state.stacks) == record.finishing_stacks


@pytest.mark.parametrize("case", ILLEGAL, ids=lambda case: case.stem)
def test_an_illegal_hand_is_refused_at_the_action_at_fault(case):
    text = case.read_text()
    with pytest.raises(ActionError) as refusal:
        read_hand(text).replay()

    assert refusal.value.number == int(re.search(r"Illegal: action (\d+)", text)[1])
