import pickle
from collections import Counter
from random import Random, SystemRandom

import numpy as np
import pytest
from scipy.stats import chi2

from sidepot import Card, InvalidError
from sidepot.cards.card import parse_cards
from sidepot.cards.deck import chance, shuffled


@pytest.mark.parametrize("text", ["As Td", "astd", "A♠ 10♦", "AS10D", " A♠️,T♢ ", ["As", "10d"], [51, 21]])
def test_cards_read_the_same_however_they_are_written(text):
    assert parse_cards(text) == (3 * 13 + 12, 1 * 13 + 8)
    assert [f"{card}" for card in parse_cards(text)] == ["As", "Td"]


@pytest.mark.parametrize("text", ["A", "Ax", "1s", "AsK", "A s", "??", [52], [-1], [1.5], None])
def test_what_is_no_card_is_refused(text):
    with pytest.raises(InvalidError):
        parse_cards(text)


def test_every_card_is_equally_likely_in_every_position():
    random, shuffles = Random(1), 20_800
    counts = np.zeros((52, 52))
    np.add.at(counts, (np.arange(52), np.array([shuffled(random) for _ in range(shuffles)])), 1)

    expected = shuffles / 52
    # Each row and column of a permutation sums to one, which takes out degrees of freedom and widens the rest.
    statistic = ((counts - expected) ** 2 / expected).sum() * 51 / 52
    assert 0.001 < chi2.sf(statistic, 51 * 51) < 0.999


def test_people_get_the_secure_source_and_seeds_repeat():
    assert isinstance(chance(None), SystemRandom)
    decks = Counter(shuffled(chance(*key)) for key in [(0, "deck", 1), (0, "deck", 1), (0, "deck", 2), (1, "deck", 1)])
    assert sorted(decks.values()) == [1, 1, 2]


def test_a_card_is_made_from_its_name_or_number():
    assert (Card("As"), Card("10♦"), Card(np.uint8(0))) == (51, 21, 0)
    assert repr(pickle.loads(pickle.dumps(Card(51)))) == "As"
    for bad in "As Kd", "", "Ax", 99, -1, 1.5:
        with pytest.raises(InvalidError):
            Card(bad)
