"""The Bayesian players, against combinatorics and their published tables."""

import json
from itertools import combinations
from math import comb, prod
from random import Random

import numpy as np
import pytest

from sidepot import Action, evaluate
from sidepot.bots import BOTS, odds_of
from sidepot.bots.bayesian import AggressiveLoose, ConservativeTight, Novice
from sidepot.bots.bayesian.classes import PRIORS, count_cards, likelihoods
from sidepot.bots.bayesian.strength import rows, strength
from sidepot.cards.card import mask_of, parse_cards
from sidepot.cards.holdings import HOLDINGS, INDEX, MASKS
from sidepot.errors import InvalidError
from tests.kit import deal, limit

STRAIGHTS_THROUGH = np.tile([2, 3, 4, 5, 5, 5, 5, 5, 5, 4, 3, 2, 2], 4)  # by card


def spread(**table):
    return deal("spread", blinds=(10, 10), **table)


def test_the_priors_are_those_of_five_cards():
    unpaired, flushes = comb(13, 5) - 10, 4
    paired = [13 * 6 * comb(12, 3) * 4**3, comb(13, 2) * 6 * 6 * 44, 13 * 4 * comb(12, 2) * 4**2]
    made = [10 * (4**5 - flushes), unpaired * flushes, 13 * 4 * 12 * 6, 13 * 48, 9 * flushes, flushes]

    assert (PRIORS * comb(52, 5)).tolist() == pytest.approx([unpaired * (4**5 - flushes), *paired, *made])


def test_the_shipped_likelihoods_are_near_the_exact_ones():
    learned = likelihoods()

    assert learned[:, [1, 2, 3, 6, 7]] == pytest.approx(1 / 52, rel=0.06)
    assert learned[:, 4] == pytest.approx(STRAIGHTS_THROUGH / 200, rel=0.03)
    assert learned[np.arange(52) % 13 >= 8, 9].sum() > 0.97
    assert learned.min() > 0


def test_learning_counts_five_cards_in_each_of_21_hands_a_deal():
    counts = count_cards(3000, seed=1)

    assert counts.sum() == 3000 * 21 * 5
    assert counts.sum(axis=0) / counts.sum() == pytest.approx(PRIORS, abs=0.02)


@pytest.mark.parametrize("board", ["AsKsQs", "7c7d2h", "9h8h7h7c", "2c5d9hJcKd"])
def test_strength_is_the_utility_made_and_the_expected_utility_of_better_classes(board):
    board = parse_cards(board)
    for hole in combinations(parse_cards("Js Ts 7s 9d 2d 3c"), 2):
        hand = evaluate(hole + board)
        made = 9 if str(hand) == "Royal flush" else hand.value >> 26
        joint = [PRIORS[w] * prod(likelihoods()[card, w] for card in hole + board) for w in range(10)]
        expected = 1 / PRIORS[made] + sum(joint[w] / sum(joint) / PRIORS[w] for w in range(made + 1, 10))

        assert -1e-6 <= strength(board)[INDEX[hole]] - expected < (10 if made else 0.4)


def test_a_higher_pair_is_stronger():
    found = strength(parse_cards("2c7d9h"))

    assert found[INDEX[parse_cards("AsAd")]] > found[INDEX[parse_cards("TsTd")]] > found[INDEX[parse_cards("4s4d")]]


def test_the_published_thresholds_put_nearly_everything_in_the_first_row():
    random = Random(1)
    flops = [parse_cards(random.sample(range(52), 3)) for _ in range(500)]
    found = np.concatenate([rows(flop, published=True)[MASKS & mask_of(flop) == 0] for flop in flops])

    assert not rows((), published=True).any()
    assert (found == 0).mean() == pytest.approx(0.99, abs=0.005)
    assert rows(parse_cards("AsKsQs"), published=True)[INDEX[parse_cards("JsTs")]] == 4


@pytest.mark.parametrize("board", ["", "Kc8d3h", "Kc8d3h3sQd"])
def test_at_the_table_rows_are_cut_by_percentile(board):
    board = parse_cards(board)
    found = rows(board)[MASKS & mask_of(board) == 0]

    assert np.bincount(found) / len(found) == pytest.approx([0.4, 0.25, 0.2, 0.1, 0.05], abs=0.012)


def test_a_row_gives_the_odds_of_each_size():
    best = spread(holes=["AsAd"]).play("raise 20").view
    actions = [Action.fold(), Action.call(), *map(Action.raise_to, (30, 40, 70, 120))]

    class AsPublished(ConservativeTight):
        published = True

    assert odds_of(ConservativeTight(), best) == pytest.approx(
        dict(zip(actions, [0.05, 0.45, 0.2, 0.15, 0.1, 0.05], strict=True))
    )
    assert odds_of(AsPublished(), best) == pytest.approx(dict(zip(actions, [0.2, 0.65, 0.1, 0.05], strict=False)))


def test_at_limit_the_four_raises_are_one_and_a_free_fold_is_a_check():
    view = limit(holes=["AsAd", "7c2d"]).play("call, call").view

    assert odds_of(AggressiveLoose(), view) == pytest.approx({Action.call(): 0.45, Action.raise_to(20): 0.55})


@pytest.mark.parametrize("name", ["aggressive-loose", "aggressive-tight", "conservative-loose", "conservative-tight"])
def test_the_aggressive_ones_lie_with_their_faces_and_the_others_do_not(name):
    faces, odds = BOTS[name]().policy(spread(rules={"faces": True}).view.public, HOLDINGS)
    smiles = odds[:, faces.index(Action.face("smile"))]

    assert (smiles[INDEX[parse_cards("AsAd")]] > smiles[INDEX[parse_cards("7c2d")]]) == name.startswith("conservative")


def taught(hands):
    """By turns, aces win with a raise of five big blinds, and fold."""
    novice, table = Novice(), spread(holes=["7c2d", "8c3d", "AsAd"])
    endings = [table.play(line).hand.view(2) for line in ("raise 60, fold, fold", "fold, fold")]
    for number in range(hands):
        novice.end_hand(endings[number % 2])
    return novice


def test_a_novice_starts_even_and_leans_towards_what_pays_in_that_row_alone():
    before, after = Novice().odds(), taught(200).odds()

    assert before == pytest.approx(1 / 6)
    assert (after[4].argmax(), after[4].argmin()) == (4, 0)
    assert after[:4] == pytest.approx(1 / 6)


def test_a_novice_goes_on_from_its_memory_as_json():
    first, second = taught(20), Novice()
    second.memory = json.loads(json.dumps(first.memory))
    Novice.check_memory(second.memory)

    assert second.memory["format"] == 1
    assert (second.odds() == first.odds()).all()


@pytest.mark.parametrize("fault", [{"format": 2}, {"rows": []}, {"rows": [{"leanings": [float("nan")] * 6}] * 5}])
def test_a_memory_that_no_novice_wrote_is_refused(fault):
    with pytest.raises(InvalidError, match="not a novice's table"):
        Novice.check_memory(taught(1).memory | fault)
