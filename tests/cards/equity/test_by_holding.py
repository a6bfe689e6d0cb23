from itertools import combinations
from random import Random

import numpy as np
import pytest

from sidepot import (
    HOLDINGS,
    IllegalError,
    Range,
    equity,
    equity_by_holding,
    outs,
    potential_by_holding,
    starting_equity,
    strength_by_holding,
)
from sidepot.cards.card import parse_cards
from sidepot.cards.equity.breakdown import break_down
from sidepot.cards.grid import CELL_NAMES, holding_name
from sidepot.cards.holdings import INDEX
from sidepot.cards.ranges import cell_weights, write_range
from tests.cards.brute_force import brute_equity, holdings_of, only, random_range, value

BOARDS = ["Td9d6h", "2c7c9c", "AhKhQh5h", "5s5d5h9s", "3d4d5d6d7d", "KcKd8h8s2c"]


def spot(board):
    random, cards = Random(board), parse_cards(board)
    free = [card for card in range(52) if card not in cards]
    near = random.sample(free, 14)
    heroes = [INDEX[tuple(random.sample(near if nth % 2 else free, 2))] for nth in range(8)]
    dead = [card for card in free if card not in near and card not in HOLDINGS[heroes]][:2]
    return cards, dead, random_range(random, near, 12), heroes


@pytest.mark.parametrize("board", BOARDS)
def test_equity_and_strength_of_each_holding_agree_with_brute_force(board):
    cards, dead, against, heroes = spot(board)

    shares, strengths = equity_by_holding(against, cards, dead), strength_by_holding(against, cards, dead)

    assert np.isnan(shares).tolist() == np.isin(HOLDINGS, [*cards, *dead]).any(axis=1).tolist()
    for hero in heroes:
        assert shares[hero] == pytest.approx(brute_equity([only(hero), against], cards, dead)[0, 0], abs=1e-10)
        assert strengths[hero] == pytest.approx(brute_equity([only(hero), against], cards, dead, 0)[0, 0], abs=1e-10)


def test_against_several_ranges_that_cannot_overlap_it_is_exact():
    ranges, board = [Range.parse(text) for text in ("AKs, AA:0.5", "QJs", "T9s", "88")], parse_cards("Ac7d6h5s")

    shares = equity_by_holding(ranges, board)

    for hero in (INDEX[parse_cards(hand)] for hand in ("9h8h", "AsKd", "QcQd")):
        assert shares[hero] == pytest.approx(brute_equity([only(hero), *ranges], board)[0, 0], abs=1e-10)


@pytest.mark.parametrize("board", ["AhKhQh5h", "5s5d5h9s", "3d4d5d6d7d"])
def test_ranges_that_want_the_same_cards_agree_with_brute_force(board):
    cards, dead, _, heroes = spot(board)
    near = [card for card in range(52) if card not in (*cards, *dead)][::3]
    ranges = [random_range(Random(nth), near, 5) for nth in range(3)]

    shares, strengths = equity_by_holding(ranges, cards, dead), strength_by_holding(ranges, cards, dead)

    for hero in heroes:
        assert shares[hero] == pytest.approx(brute_equity([only(hero), *ranges], cards, dead)[0, 0], abs=1e-10)
        assert strengths[hero] == pytest.approx(brute_equity([only(hero), *ranges], cards, dead, 0)[0, 0], abs=1e-10)


def test_three_opponents_with_ace_king_use_up_each_others_outs():
    shares = equity_by_holding(["AK"] * 3, "Td7s2h")

    assert shares[INDEX[parse_cards("JcJd")]] == pytest.approx(equity(["JcJd", "AK", "AK", "AK"], "Td7s2h").equity[0])
    assert round(shares[INDEX[parse_cards("JcJd")]], 3) == 0.871
    assert np.isnan(shares[INDEX[parse_cards("AcAd")]])


@pytest.mark.parametrize("function", [equity_by_holding, strength_by_holding])
def test_ranges_that_cannot_be_dealt_together_are_refused(function):
    with pytest.raises(IllegalError, match="can't be dealt together"):
        function(["AA"] * 3, "Td7s2h")


@pytest.mark.parametrize("others", [["30%", "30%", "random"], ["TT+, AJ+, KQ"] * 6])
@pytest.mark.slow
def test_ranges_with_too_many_deals_to_count_are_sampled_fairly(others):
    shares = equity_by_holding(others, "Td9d6h")

    for hand in ("AsAh", "8d7d", "2c2s"):
        expected = equity([hand, *others], "Td9d6h", trials=100_000, seed=1)
        assert shares[INDEX[parse_cards(hand)]] == pytest.approx(expected.equity[0], abs=0.004 + 3 * expected.stderr)


def test_a_sample_of_boards_is_close_and_repeats():
    sampled = equity_by_holding("22+, AT+", "Td9d6h", boards=300)

    assert np.nanmean(abs(sampled - equity_by_holding("22+, AT+", "Td9d6h"))) < 0.02
    assert np.array_equal(sampled, equity_by_holding("22+, AT+", "Td9d6h", boards=300), equal_nan=True)


@pytest.mark.parametrize(("board", "ahead"), [("Td9d6h", 2), ("2c7c9c", 1), ("5s5d5h9s", 1), ("AhKhQh5h", 1)])
def test_potential_agrees_with_its_definition(board, ahead):
    cards, dead, against, heroes = spot(board)

    positive, negative = potential_by_holding(against, cards, dead, cards=ahead)

    for hero in heroes:
        hole, moves = HOLDINGS[hero].tolist(), np.zeros((3, 3))  # behind, tied and ahead: now, and later
        for other, weight in holdings_of(against):
            if len(out := {*hole, *other, *cards, *dead}) == 4 + len(cards) + len(dead):
                for ending in combinations(sorted(set(range(52)) - out), ahead):
                    boards = cards, cards + ending
                    moves[tuple(1 + np.sign(value((*hole, *at)) - value((*other, *at))) for at in boards)] += weight
        for ours, (worse, tied, _) in [(positive, moves), (negative, moves[::-1, ::-1])]:
            changed, total = worse[2] + worse[1] / 2 + tied[2] / 2, worse.sum() + tied.sum() / 2
            assert ours[hero] == pytest.approx(changed / total if total else 0, abs=1e-10)


def test_the_textbook_example_of_strength_and_potential():
    hand = INDEX[parse_cards("AdQc")]
    positive, negative = potential_by_holding("random", "3h4cJh")

    assert strength_by_holding("random", "3h4cJh")[hand] == pytest.approx((628 + 9 / 2) / 1081)
    assert (round(positive[hand], 3), round(negative[hand], 3)) == (0.208, 0.274)


@pytest.mark.parametrize(("hand", "opponents"), [("AsAd", 1), ("7c2d", 1), ("JhTh", 3), ("AsAd", 5), ("5c5d", 9)])
@pytest.mark.slow
def test_the_table_of_starting_hands_agrees_with_the_calculator(hand, opponents):
    result = equity([hand] + ["random"] * opponents, seed=99)

    assert starting_equity(opponents)[INDEX[parse_cards(hand)]] == pytest.approx(
        result.equity[0], abs=1e-6 + 6 * result.stderr
    )
    assert starting_equity(opponents).mean() == pytest.approx(1 / (1 + opponents), abs=1e-4)


@pytest.mark.parametrize(
    ("hand", "board", "count", "draws"),
    [
        ("Ah5h", "Kh9h2c7d", 9, ["nut flush draw", "one overcard"]),
        ("8h7h", "9h6h2c", 15, ["flush draw", "open-ended straight draw"]),
        ("5c4d", "3h2sKdKc", 8, ["open-ended straight draw"]),
        ("9c7d", "Jh8s5dKc", 8, ["double gutshot"]),
        ("AcKd", "QhJs2d", 4, ["gutshot", "two overcards"]),
        ("JhTh", "9h4c2d", 0, ["backdoor flush draw", "backdoor straight draw", "two overcards"]),
        ("2c2d", "9h8h7h6h", 0, []),
    ],
)
def test_draws_have_their_names_and_outs(hand, board, count, draws):
    found = outs(hand, board)

    assert (len(found.cards), list(found.draws)) == (count, draws)


def test_outs_against_a_hand_leave_out_cards_that_help_it_more():
    found = outs("AhKh", "Qh7h2c3s", against="QsQd")

    assert set(found.cards) == set(parse_cards("4h5h6h8h9hThJh"))
    assert found.next_card == pytest.approx(equity(["AhKh", "QsQd"], "Qh7h2c3s").equity[0])


@pytest.mark.parametrize("text", ["random", "QQ+, 55-33, ATs+, K9s-K7s, AKo:0.5", "AA:0.25, AhKh", "32o"])
def test_a_range_is_written_as_players_write_it(text):
    assert write_range(Range.parse(text)) == text


def test_the_grid_has_suited_hands_above_the_diagonal():
    weights = dict(zip(CELL_NAMES, cell_weights(Range.parse("AhKh, AKo")), strict=True))

    assert CELL_NAMES[:2] + CELL_NAMES[13:15] == ("AA", "AKs", "AKo", "KK")
    assert {name: weight for name, weight in weights.items() if weight} == {"AKs": 0.25, "AKo": 1}


def test_the_parts_of_a_breakdown_add_up_to_the_whole():
    parts = break_down(["AhKh", "QsQd"], "Qh7h2c", "", player=0)

    assert len(parts.by_next_card) == 45
    assert np.mean([shares[0] for shares in parts.by_next_card.values()]) == pytest.approx(parts.result.equity[0])
    assert parts.by_holding["AhKh"] == pytest.approx(parts.result.equity[0])


def test_a_multiway_heat_map_counts_the_cards_that_opponents_take_from_each_other():
    others = ["QQ+,AK"] * 4

    parts = break_down(["AhKh", *others], "Td9d6h", "", player=0)

    for hand in ("KsKd", "AhAd", "7c7s"):
        assert parts.by_holding[holding_name(INDEX[parse_cards(hand)])] == pytest.approx(
            equity([hand, *others], "Td9d6h").equity[0], abs=0.03
        )
