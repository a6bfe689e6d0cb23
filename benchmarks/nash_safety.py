"""What solving a street at a time gives away, by exact best responses in three turn spots.

First the quick turn solve, with each river then played as well as it can be. Then the river solved afresh after the
turn: with a floor under the other player's range, or with a re-solving gadget. Each figure is the mean of the two
best responses' gains, in percent of the pot.
"""

import sys
from functools import partial

import numpy as np

from sidepot.bots.nash.beliefs import floored
from sidepot.bots.nash.resolving import FLOOR, RIVER_ITERATIONS, TURN_ITERATIONS
from sidepot.cards.card import DECK, mask_of
from sidepot.cards.holdings import INDEX
from sidepot.rules.sizing import ALL_IN
from sidepot.solver.core.cfr import discounted
from sidepot.solver.core.sizes import AS_ASKED
from sidepot.solver.core.tree import DEAL, FIRST, FOLDED, KIND, Tree
from sidepot.solver.postflop.river import river_game, river_odds, solve_river
from sidepot.solver.postflop.spot import Spot
from sidepot.solver.postflop.turn import solve_turn

OOP = "66+,A8s+,A5s-A4s,AJo+,K9s+,KQo,QTs+,JTs,96s+,85s+,75s+,65s,54s"
IP = "QQ-22,AQs-A2s,ATo+,K5s+,KJo+,Q8s+,J8s+,T7s+,96s+,86s+,75s+,64s+,53s+"
BOARDS = ("Td9d6hQc", "Ks7c2d2h", "Ah8h4hJs")


def laid_out(board, river, iterations=0):
    spot = Spot.of(board, OOP, IP, 200, 900, f"turn=75; river={river}", "allin")
    game = spot.lay_out(fold_suits=False)
    game.allocate()
    for iteration in range(iterations):
        game.iterate(iteration)
    return spot, game


def held(game, board, seat):
    return INDEX[tuple(game.boards.held(board, seat).T)]


def wagers(round, _, bets):
    return AS_ASKED.menu(round, [ALL_IN] if round.price else bets)


def quick_turn(board):
    values = []
    for seat in (0, 1):
        spot, game = laid_out(board, "75")
        tree = Tree(spot.state().round, [1], partial(wagers, bets=[0.75]))
        odds = solve_turn(tree, mask_of(spot.cards), spot.ranges, TURN_ITERATIONS)
        own = [node for node in odds if tree.flat.nodes[node, KIND] == seat]
        game.lock([(0, node, odds[node][:, held(game, 0, seat)]) for node in own])
        for iteration in range(300):
            game.iterate(iteration)
        values.append(game.finish())
    return 50 * (values[1] - values[0])


def with_floor(floor, tree, cards, seat, own, other, start, values):
    ranges = np.array([floored(own, cards, 1e-5), floored(other, cards, floor)][:: -1 if seat else 1])
    return solve_river(tree, cards, ranges, RIVER_ITERATIONS)


def with_gadget(tree, cards, seat, own, other, start, values):
    """Each of the other's holdings may play this river, or take what it was worth in the turn's solve."""
    game = river_game(tree, cards, np.array([own + 1e-5 * own.max(), start][:: -1 if seat else 1]))
    order = held(game, 0, 1 - seat)
    declined, regrets = values[order] / own.max(), np.zeros((2, len(order)))
    for iteration in range(RIVER_ITERATIONS):
        entering = (regrets[0] + 1e-12) / (regrets.sum(axis=0) + 2e-12)
        game._weights[1 - seat, : len(order)] = start[order] * entering
        game._value(discounted(seat, iteration), None)
        game._value(discounted(1 - seat, iteration), None)
        gain = game._workspaces[0].rows[0, : len(order)] - declined
        regrets = np.maximum(regrets + np.array([gain * (1 - entering), -gain * entering]), 0)
    return river_odds(game)


def copy_street(game, board, node, seat, tree, odds, at=0):
    if tree.flat.nodes[at, KIND] == seat:
        game.numbers(game.stores.strategy, board, node)[:] = odds[at][:, held(game, board, seat)]
    for child, twin in zip(tree.children(at), game.tree.children(node), strict=True):
        if tree.flat.nodes[child, KIND] < FOLDED:
            copy_street(game, board, twin, seat, tree, odds, child)


def rivers_afresh(board, methods):
    """As at the table, the turn's solve has one size on the river, and the real river has more."""
    (spot, trunk), (_, real) = laid_out(board, "75", TURN_ITERATIONS), laid_out(board, "33,100,allin")
    trunk.finish()
    nodes, reach, ends = trunk.tree.flat.nodes, {0: spot.ranges}, []
    for node in range(trunk.tree.flat.streets[1]):
        if (seat := nodes[node, KIND]) < FOLDED:
            odds = real.numbers(real.stores.strategy, 0, node)[:] = trunk.numbers(trunk.stores.strategy, 0, node)
            for child, chances in zip(trunk.tree.children(node), odds, strict=True):
                reach[child] = reach[node].copy()
                reach[child][seat, held(trunk, 0, seat)] *= chances
        elif seat == DEAL and trunk.tree.rounds[node].contested:
            ends.append(node)
    for method in methods:
        for end in ends:
            entry, real_entry = nodes[end, FIRST], real.tree.flat.nodes[end, FIRST]
            tree = Tree(trunk.tree.rounds[entry], [1], partial(wagers, bets=[0.33, 1, ALL_IN]))
            for card, river in trunk.boards.next[0].items():
                for seat in (0, 1):
                    own, other, values = reach[end][seat], reach[end][1 - seat], np.zeros(len(spot.oop))
                    rows = trunk.values_from(river, entry, 1 - seat, own[held(trunk, river, seat)])
                    order = held(trunk, river, 1 - seat)
                    values[order] = rows[entry, : len(order)] * spot.pot / tree.rounds[0].pot
                    own = own * np.isin(np.arange(len(own)), held(trunk, river, seat)) + 1e-30
                    odds = method(tree, (*spot.cards, DECK[card]), seat, own, other, spot.ranges[1 - seat], values)
                    copy_street(real, river, real_entry, seat, tree, odds)
        yield 100 * real.exploitability()


def main() -> bool:
    methods = {f"floor of {floor:.0%}": partial(with_floor, floor) for floor in (0, 0.01, FLOOR, 0.15)}
    methods["gadget"] = with_gadget
    rows = np.array([[quick_turn(board), *rivers_afresh(board, methods.values())] for board in BOARDS])
    for name, figures in zip(["quick turn", *methods], rows.T, strict=True):
        print(f"{name:13} {figures.mean():5.2f}%   " + "  ".join(f"{one:5.2f}" for one in figures))
    return bool(rows[:, 3].mean() < rows[:, 1].mean())


if __name__ == "__main__":
    sys.exit(not main())
