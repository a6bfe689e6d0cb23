import numpy as np
import pytest

from sidepot.cards.card import mask_of
from sidepot.cards.holdings import INDEX
from sidepot.cards.ranges import Range
from sidepot.rules.sizing import ALL_IN
from sidepot.solver.core.sizes import AS_ASKED
from sidepot.solver.core.tree import KIND, Tree
from sidepot.solver.postflop.spot import Spot
from sidepot.solver.postflop.turn import solve_turn


def solved(spot, bets, raises):
    tree = Tree(spot.state().round, [1], lambda round, _: AS_ASKED.menu(round, raises if round.price else bets))
    return tree, solve_turn(tree, mask_of(spot.cards), spot.ranges, 150)


def test_the_nuts_and_air_bluff_as_the_textbook_says():
    """All-in for the pot: one bluff to two value bets, and half the bluff-catchers call. No river changes a winner."""
    spot = Spot.of("AcAdAh2s", "AsKc, AsKd, 43o", "KhKs", 100, 100)
    tree, odds = solved(spot, [ALL_IN], [])
    value, air = Range.parse("AsKc, AsKd").weights, Range.parse("43o").weights

    assert odds[0][1] @ air / (odds[0][1] @ value) == pytest.approx(0.5, abs=0.08)
    assert odds[tree.children(0)[1]][1] @ spot.ranges[1] == pytest.approx(0.5, abs=0.05)


def test_its_turn_play_gives_little_away_in_the_exact_game():
    spot = Spot.of("Td9d6hQc", "99+,AQs+,KJs,87s,A5s", "JJ-77,AJs,KQs,QJs,T9s", 200, 600, "turn=75; river=75", "allin")
    tree, odds = solved(spot, [0.75], [ALL_IN])

    def gap(odds):
        values = []
        for seat in (0, 1):
            game = spot.lay_out(fold_suits=False)
            game.allocate()
            order = INDEX[tuple(game.boards.held(0, seat).T)]
            game.lock([(0, node, odds[node][:, order]) for node in odds if tree.flat.nodes[node, KIND] == seat])
            for iteration in range(150):
                game.iterate(iteration)
            values.append(game.finish())
        return 50 * (values[1] - values[0])

    assert gap(odds) < 3
    assert gap({node: np.full_like(own, 1 / len(own)) for node, own in odds.items()}) > 30
