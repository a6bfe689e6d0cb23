"""The nuts, by brute force: a sample can't tell a certain win from a very likely one."""

from itertools import combinations

import numpy as np

from sidepot.cards.card import DECK, mask_of
from sidepot.cards.ranking import ANY_FIVE, TWO_AND_THREE
from sidepot.cards.showdown import showdown_table
from sidepot.rules import View


def is_unbeatable(view: View) -> bool:
    """No holding beats or ties it, whatever is still to come. Before the flop, and in draw, one always can."""
    if not view.board:
        return False
    unseen = [card for card in DECK if card not in (*view.hole, *view.board)]
    pairs = np.array([mask_of(pair) for pair in combinations(unseen, 2)])
    boards = [(*view.board, *rest) for rest in combinations(unseen, 5 - len(view.board))]
    whole = np.array([mask_of(board) for board in boards])
    ranking = view.state.game.ranking
    own = showdown_table(ranking, np.array([mask_of(view.hole)]), whole, len(view.hole) + 5)
    # An Omaha hand is as good as its best two cards with three of the board.
    by_pairs, used = (ANY_FIVE, 3) if ranking == TWO_AND_THREE else (ranking, 5)
    parts = np.array([[mask_of(part) for part in combinations(board, used)] for board in boards])
    impossible = pairs & whole[:, None] != 0
    return all(((showdown_table(by_pairs, pairs, part.copy(), 2 + used) < own) | impossible).all() for part in parts.T)
