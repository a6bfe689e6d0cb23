from itertools import combinations
from random import Random

import numpy as np
import pytest
from phevaluator import evaluate_omaha_cards

from sidepot import InvalidError, equity
from sidepot.cards.card import DECK, mask_of
from sidepot.cards.equity.spot import HOLE_CARDS
from sidepot.cards.evaluators.omaha import score_omaha
from sidepot.cards.ranking import TWO_AND_THREE
from sidepot.rules import GAMES


def theirs(hole, board):
    return -evaluate_omaha_cards(*(card.rank * 4 + card.suit for card in (*board, *hole)))


def test_both_evaluators_order_omaha_hands_as_phevaluator_does():
    random = Random(0)
    decks = DECK, DECK[:26], [card for card in DECK if card.rank in (0, 1, 2, 3, 12)]
    deals = [(tuple(cards[:4]), tuple(cards[4:])) for cards in (random.sample(decks[n % 3], 9) for n in range(9600))]
    holes, boards = (np.array([mask_of(deal[part]) for deal in deals]) for part in (0, 1))
    ours = np.empty(len(deals), np.int32)

    score_omaha(holes, boards, 0, True, ours)

    expected = np.unique([theirs(*deal) for deal in deals], return_inverse=True)[1]
    assert np.array_equal(np.unique(ours, return_inverse=True)[1], expected)
    assert ours[:600].tolist() == [TWO_AND_THREE.score(*deal) for deal in deals[:600]]


@pytest.mark.parametrize("seed", range(12))
def test_omaha_equity_agrees_with_brute_force(seed):
    random = Random(seed)
    cards = random.sample([card for card in DECK if card.rank < 9 and card.suit < 3], 27)
    hands, board = [cards[0:4], cards[4:8], cards[8:12]], cards[12 : 12 + seed % 6]
    deck, shares = cards[12 + len(board) :], np.zeros(3)
    for ending in combinations(deck, 5 - len(board)):
        values = np.array([theirs(hand, (*board, *ending)) for hand in hands])
        shares += (values == values.max()) / (values == values.max()).sum()
    dead = [card for card in DECK if card not in cards]

    assert equity(hands, board, dead, game="plo").equity == pytest.approx(shares / shares.sum(), abs=1e-10)
    sampled = equity(hands, board, dead, game="plo", trials=20_000, seed=seed)
    assert sampled.equity == pytest.approx(shares / shares.sum(), abs=4 * sampled.stderr + 1e-9)


def test_aces_and_kings_against_a_rundown():
    result = equity(["AsAdKsKd", "JhTh9c8c"], game="plo")

    assert (round(result.equity[0], 6), result.exact) == (0.614813, True)


def test_a_random_omaha_hand_is_the_same_counted_or_sampled():
    exact, sampled = (
        equity(["AsAdKsKd", "random"], "2s7h9cTdJs", game="plo", exact=way, seed=1) for way in (True, False)
    )

    assert sampled.equity == pytest.approx(exact.equity, abs=4 * sampled.stderr)


def test_equity_knows_every_game_with_a_board_and_no_other():
    assert {key: game.hole_cards for key, game in GAMES.items() if game.board_cards} == HOLE_CARDS
    with pytest.raises(InvalidError, match="four cards"):
        equity(["AsAdKsKd", "QQ+"], game="plo")
    with pytest.raises(InvalidError, match="games with a board"):
        equity(["AsAd", "KsKd"], game="draw")
