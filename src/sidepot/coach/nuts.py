"""The nuts, by brute force: a sample can't tell a certain win from a very likely one."""

from itertools import combinations

import numpy as np

from sidepot.cards.card import DECK, mask_of
from sidepot.coach.showdown import values_of
from sidepot.rules import View


def is_unbeatable(view: View) -> bool:
    """No holding beats or ties it, whatever is still to come. Before the flop, and in draw, one always can."""
    if not view.board:
        return False
    unseen = [card for card in DECK if card not in (*view.hole, *view.board)]
    pairs = np.array([mask_of(pair) for pair in combinations(unseen, 2)])
    boards = [(*view.board, *rest) for rest in combinations(unseen, 5 - len(view.board))]
    whole = np.array([[mask_of(board)] for board in boards])
    own = values_of(np.array([mask_of(view.hole)]), whole, len(view.hole))
    used = 3 if len(view.hole) == 4 else 5  # in Omaha, any two cards play with three of the board
    parts = np.array([[mask_of(part) for part in combinations(board, used)] for board in boards])
    impossible = pairs & whole != 0
    return all(((values_of(pairs, part[:, None], 2, used) < own) | impossible).all() for part in parts.T)
