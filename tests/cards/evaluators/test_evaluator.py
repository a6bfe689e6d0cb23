from itertools import combinations

import numpy as np
import phevaluator
import pytest

from sidepot import IllegalError, InvalidError, evaluate, evaluate_many
from sidepot.cards.card import write_cards
from sidepot.cards.value import score


def random_hands(count, size):
    return np.random.default_rng(size).random((count, 52)).argsort(axis=1)[:, :size]


@pytest.mark.slow
def test_all_seven_card_hands_give_the_known_count_for_each_category():
    fives = np.array(list(combinations(range(52), 5)), np.uint8)
    hands = np.empty((len(fives), 7), np.uint8)
    hands[:, 2:] = fives
    counts, seen = np.zeros(9, np.int64), np.zeros(9 << 26, bool)
    for first, second in combinations(range(47), 2):
        later = hands[np.searchsorted(fives[:, 0], second + 1) :]
        later[:, 0], later[:, 1] = first, second
        values = evaluate_many(later)
        counts += np.bincount(values >> 26, minlength=9)
        seen[values] = True

    assert counts.tolist() == [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 41584]
    assert np.count_nonzero(seen) == 4824


@pytest.mark.parametrize("size", [5, 6, 7])
def test_both_evaluators_order_hands_as_phevaluator_does(size):
    # A short deck makes quads and straight flushes common.
    short_deck = np.array([suit * 13 + rank for suit in range(4) for rank in (0, 1, 2, 3, 4, 12)])
    rare = short_deck[np.random.default_rng(0).random((10_000, 24)).argsort(axis=1)[:, :size]]
    hands = np.concatenate([random_hands(20_003, size), rare])
    theirs = [-phevaluator.evaluate_cards(*row) for row in (hands % 13 * 4 + hands // 13).tolist()]

    ours = evaluate_many(hands)

    assert np.array_equal(np.unique(ours, return_inverse=True)[1], np.unique(theirs, return_inverse=True)[1])
    assert ours.tolist() == [score(row) for row in hands.tolist()]
    assert ours[::100].tolist() == [int(evaluate(row)) for row in hands[::100]]


@pytest.mark.parametrize(
    ("cards", "name", "category", "best"),
    [
        ("As Ks Qs Js Ts 2d 3c", "Royal flush", "straight flush", "AsKsQsJsTs"),
        ("Ah 2h 3h 4h 5h 6d", "Straight flush, five high", "straight flush", "5h4h3h2hAh"),
        ("6c 6d 6h 6s Kd Kc Ah", "Four of a kind, sixes", "four of a kind", "6s6h6d6cAh"),
        ("9c 9d 9h 4s 4d 2c 2h", "Full house, nines full of fours", "full house", "9h9d9c4s4d"),
        ("Kd 9d 7d 4d 3d 2d As", "Flush, king high", "flush", "Kd9d7d4d3d"),
        ("As 2d 3c 4h 5s 6d Kd", "Straight, six high", "straight", "6d5s4h3c2d"),
        ("7c 7d 7h As Jd 3c 2h", "Three of a kind, sevens", "three of a kind", "7h7d7cAsJd"),
        ("Ks Kd 8h 8c 4h 4c Qd", "Two pair, kings and eights", "two pair", "KsKd8h8cQd"),
        ("2s 2d Ah Jc 9h", "Pair of twos", "one pair", "2s2dAhJc9h"),
        ("Qs Td 8h 6c 4h 3d 2d", "Queen high", "high card", "QsTd8h6c4h"),
    ],
)
def test_a_hand_has_a_name_and_its_best_five(cards, name, category, best):
    value = evaluate(cards)
    assert (str(value), value.category, write_cards(value.best)) == (name, category, best)


def test_values_compare_as_hands_do_whatever_the_suits():
    assert evaluate("As Ad Kc Qh 8s") < evaluate("Ac Ah Kd Qs 9s")
    assert evaluate("As Ad Kc Qh 9s 2c 3c") == evaluate("Ac Ah Kd Qs 9d")


@pytest.mark.parametrize("dtype", ["u1", "i1", "i2", ">i4", "i8"])
def test_any_layout_of_whole_numbers_gives_the_same_values(dtype):
    hands = random_hands(50, 7)
    assert evaluate_many(np.asfortranarray(hands.astype(dtype))).tolist() == [score(row) for row in hands.tolist()]
    assert len(evaluate_many(hands.astype(dtype)[:0])) == 0


@pytest.mark.parametrize("card", [52, 55, 64, 255, 256 + 30, -1, 2**40])
def test_an_impossible_card_is_refused_with_its_row(card):
    hands = random_hands(3000, 7)
    hands[2999, 6] = card
    with pytest.raises(InvalidError, match=f'row 2999: "{card}" is not a card'):
        evaluate_many(hands)


def test_a_repeated_card_is_refused():
    with pytest.raises(IllegalError, match="row 1: As is used twice"):
        evaluate_many([[0, 1, 2, 3, 4], [51, 1, 2, 3, 51]])
    with pytest.raises(IllegalError, match="As is used twice"):
        evaluate("As As Kd Qd Jd")


@pytest.mark.parametrize("cards", [[1, 2, 3, 4, 5], [[1, 2, 3, 4]], [[1.0] * 5], [[1, 2, 3, 4, 5], [1]]])
def test_a_wrong_shape_or_type_is_refused(cards):
    with pytest.raises(InvalidError):
        evaluate_many(cards)
