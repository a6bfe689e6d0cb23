"""An exact solve of the river that answers for every holding, in a range or not."""

import numpy as np

from sidepot.cards.card import Cards, mask_of
from sidepot.cards.holdings import HOLDINGS, INDEX, MASKS, Weights
from sidepot.solver.core.boards import GameCards
from sidepot.solver.core.layout import GameLayout
from sidepot.solver.core.leaves import Floats
from sidepot.solver.core.tree import FOLDED, KIND, Tree
from sidepot.solver.postflop.spot import holdem_strength


def river_game(tree: Tree, board: Cards, ranges: Weights) -> GameLayout:
    """`ranges` are by seat and holding."""
    possible = MASKS & mask_of(board) == 0
    hands = HOLDINGS[possible].astype(np.intp)
    deal = GameCards((hands, hands), board, (), 4, holdem_strength, np.arange(52)[None])
    game = GameLayout(tree, deal, [weights[possible] / weights[possible].max() for weights in ranges])
    game.allocate()
    return game


def solve_river(tree: Tree, board: Cards, ranges: Weights, iterations: int) -> dict[int, Floats]:
    """For each decision of a one-street tree: odds by action and holding."""
    game = river_game(tree, board, ranges)
    for iteration in range(iterations):
        game.iterate(iteration)
    return river_odds(game)


def river_odds(game: GameLayout) -> dict[int, Floats]:
    game.finish()
    odds, order = {}, INDEX[tuple(game.boards.held(0, 0).T)]
    for node in np.flatnonzero(game.tree.flat.nodes[:, KIND] < FOLDED).tolist():
        solved = game.numbers(game.stores.strategy, 0, node)
        odds[node] = np.full((len(solved), len(MASKS)), 1 / len(solved), np.float32)
        odds[node][:, order] = solved
    return odds
