"""Kuhn and Leduc poker, solved by the code that solves hold'em, and checked against OpenSpiel."""

import numpy as np
import pytest

from sidepot import Action
from sidepot.rules import GAMES, Rules
from sidepot.rules.betting import Round
from sidepot.solver.core.boards import GameCards
from sidepot.solver.core.layout import GameLayout
from sidepot.solver.core.tree import DEAL, Tree

POT = 2


def toy(cards, bets, raises, strength, swaps=()):
    """A hand is one card. Its second is a partner from outside the deck."""
    rules = Rules(GAMES["lhe"], bets[0], bets[-1], raises)
    root = Round(rules, POT, (99, 99), (0, 0), (0, 1), (0, 1), ()).opened(0, bets[0])
    tree = Tree(root, bets, lambda round, _: [round.legal().raise_near(0)] * round.legal().can_raise)
    hands = np.array([(card, card + 26) for card in range(cards)])
    deal = GameCards((hands, hands), (), tuple(range(cards)), 2, strength, np.array([np.arange(52), *swaps]))
    return GameLayout(tree, deal, [np.ones(cards)] * 2)


def kuhn():
    return toy(3, [1], 0, lambda boards, hands: hands[None, :, 0])


def leduc(swaps=()):
    """Cards 0 and 1 are the jacks, and so on."""
    return toy(6, [2, 4], 1, lambda boards, hands: hands[:, 0] // 2 + 10 * (boards // 2 == hands[:, 0] // 2), swaps)


def trained(game, iterations):
    game.allocate()
    for iteration in range(iterations):
        game.iterate(iteration)
    return game


@pytest.mark.parametrize(
    ("make", "value"), [(kuhn, -1 / 18), (leduc, -0.0856), (lambda: leduc([np.arange(52) ^ 1]), -0.0856)]
)
def test_it_finds_the_known_value(make, value):
    game = trained(make(), 1500)

    assert 0 <= game.exploitability() * POT < 5e-4
    assert game.finish() * POT == pytest.approx(value, abs=1e-4)


@pytest.mark.parametrize(("make", "name"), [(kuhn, "kuhn_poker"), (leduc, "leduc_poker")])
@pytest.mark.parametrize("iterations", [3, 40])
def test_its_best_response_agrees_with_open_spiel(make, name, iterations):
    pyspiel = pytest.importorskip("pyspiel")
    game, peer, table = trained(make(), iterations), pyspiel.load_game(name), {}
    game.finish()

    def copy(state, node, board, holes):
        if state.is_terminal():
            return
        kind, first, _, _ = game.tree.flat.nodes[node]
        if state.is_chance_node():
            for card in state.legal_actions():
                if kind == DEAL:
                    copy(state.child(card), first, game.boards.next[board][card], holes)
                else:
                    copy(state.child(card), node, board, (*holes, card))
            return
        hand = game.boards.held(board, kind)[:, 0].tolist().index(holes[kind])
        odds = game.numbers(game.stores.strategy, board, node)[:, hand].astype(float)
        table[state.information_state_string()] = list(zip(state.legal_actions(), odds / odds.sum(), strict=True))
        for action, child in zip(state.legal_actions(), game.tree.children(node), strict=True):
            copy(state.child(action), child, board, holes)

    copy(peer.new_initial_state(), 0, 0, ())

    assert game.tree.actions[1] == Action.call()
    assert game.exploitability() * POT == pytest.approx(pyspiel.exploitability(peer, table), abs=1e-6)
