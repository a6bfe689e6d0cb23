from random import Random

import numpy as np
import pytest

from sidepot.cards.card import DECK, mask_of
from sidepot.cards.ranking import ANY_FIVE, FIVE_IN_HAND, TWO_AND_THREE, FiveInHand
from sidepot.cards.showdown import holdem_shares, pot_share, pot_shares, showdown_table


class Lowball(FiveInHand):
    def score(self, hole, board):
        return 2**30 - super().score(hole, board)


@pytest.mark.parametrize(
    ("ranking", "hole_cards", "board_cards"),
    [(ANY_FIVE, 2, 5), (ANY_FIVE, 2, 3), (TWO_AND_THREE, 4, 5), (FIVE_IN_HAND, 5, 0), (Lowball(), 5, 0)],
)
def test_hands_are_scored_in_bulk_as_their_games_ranking_scores_each(ranking, hole_cards, board_cards):
    random = Random(1)
    deck = random.sample(DECK, 52)
    holes = [tuple(random.sample(deck[:30], hole_cards)) for _ in range(37)]
    boards = [tuple(random.sample(deck[30:], board_cards)) for _ in range(5)]
    masks = [np.array([mask_of(cards) for cards in some]) for some in (holes, boards)]

    table = showdown_table(ranking, *masks, hole_cards + board_cards)

    assert table.tolist() == [[ranking.score(hole, board) for hole in holes] for board in boards]


def test_a_pot_is_split_among_the_best_hands_still_in():
    values = np.array([[5, 5, 1], [5, 4, 2], [5, 5, 2], [9, 9, 9]], np.int32)

    assert pot_shares(values, 0b0111).tolist() == [[1 / 3, 0.5, 0], [1 / 3, 0, 0.5], [1 / 3, 0.5, 0.5], [0, 0, 0]]
    assert pot_share(values[0], values[1:3]).tolist() == [1 / 3, 0.5, 0]


def test_a_holding_s_share_against_each_is_its_mean_over_the_boards_that_leave_that_one_possible():
    random = Random(2)
    own, deck = DECK[:2], DECK[2:20]
    holdings = [own, *(tuple(random.sample(deck, 2)) for _ in range(20))]
    boards = [tuple(random.sample(deck, 5)) for _ in range(30)]

    def share(rival):
        leads = [
            ANY_FIVE.score(own, board) - ANY_FIVE.score(rival, board) for board in boards if not {*board} & {*rival}
        ]
        return (1 + np.sign(leads).mean()) / 2

    shares = holdem_shares(0, *(np.array([mask_of(cards) for cards in some]) for some in (boards, holdings)))

    assert shares.tolist() == pytest.approx([share(rival) for rival in holdings])
