"""What holdings win from where the betting on a flop or a turn ends, by quick solves of random heads-up hands."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sidepot.cards.card import Cards, mask_of
from sidepot.cards.holdings import MASKS, Weights
from sidepot.cards.starting_hands import starting_equity
from sidepot.rules import Action, Rules, find_game
from sidepot.rules.betting import Round
from sidepot.rules.sizing import ALL_IN
from sidepot.solver.core.rake import NO_RAKE
from sidepot.solver.core.sizes import COMMITTING, Size
from sidepot.solver.core.tree import Tree
from sidepot.solver.multiway.realisation import IP_RAISED, LIMPED, OOP_RAISED, depth_of
from sidepot.solver.quick.street import StreetSolver

_BIG_BLIND = 100
_TURNS = 3  # solved after each flop
_ITERATIONS = {3: 60, 4: 100}
_RARE = 0.002  # a line that is played less often has rough values
_FLOOR = 0.02  # the weight of any two cards


class Ending(NamedTuple):
    """Arrays are by player, out of position first, and by holding."""

    board: Cards
    round: Round  # as the betting ends
    chance: float
    ranges: Weights
    shares: Weights  # of the pot

    @property
    def role(self) -> int:
        return {0: OOP_RAISED, 1: IP_RAISED, None: LIMPED}[self.round.aggressor]

    @property
    def depth(self) -> float:
        return float(depth_of(self.round.rules, np.array(self.round.stacks[0]), np.array(self.round.pot)))


def measure(game: str, seed: int) -> list[Ending]:
    """Those of one flop, and of a few turns after it."""
    random, rules = np.random.default_rng(seed), Rules.usual(find_game(game), _BIG_BLIND)
    cards = random.permutation(52).tolist()
    pot = int(_BIG_BLIND * 2 * 8 ** random.random())
    stack = 100 * _BIG_BLIND if game == "lhe" else int(pot * 1.2 * 40 ** random.random())
    round = Round(rules, pot, (stack, stack), (0, 0), (0, 1), (0, 1), (None, None)).opened(0, _BIG_BLIND)
    flops = list(_endings(round, tuple(cards[:3]), np.array([_range(random), _range(random)])))
    liking = np.sqrt([ending.chance for ending in flops])
    endings = list(flops)
    for card in cards[3 : 3 + _TURNS] if flops else ():
        flop = flops[random.choice(len(flops), p=liking / liking.sum())]
        round = flop.round.closed().opened(0, _BIG_BLIND * (2 if game == "lhe" else 1))
        ranges = flop.ranges + _FLOOR * flop.ranges.mean(axis=1, keepdims=True)
        endings += _endings(round, (*flop.board, card), ranges)
    return endings


def _range(random: np.random.Generator) -> Weights:
    """The best few hands or many, and half of the time with few of its very best, as a caller's."""
    strength = starting_equity(3)
    top = (strength[:, None] < strength).mean(axis=1)
    width = 0.07 * 12 ** random.random()
    return np.where(top < width, np.where(top < 0.15 * width * random.integers(2), 0.15, 1), _FLOOR * width)


def _endings(root: Round, board: Cards, ranges: Weights) -> Iterator[Ending]:
    def wagers(round: Round, _: int) -> list[Action]:
        return COMMITTING.menu(round, ([0.33, 0.75], [0.6], [0.6], [])[min(round.full_bets, 3)])

    tree, ranges = Tree(root, [root.unit], wagers), ranges * (MASKS & mask_of(board) == 0)
    solver = StreetSolver(tree, board, ranges, lambda *_: (Size(0.75), Size(ALL_IN)), NO_RAKE, {})
    street = solver.solve(_ITERATIONS[len(board)])
    reaches = {0: ranges / ranges.sum(axis=1, keepdims=True)}
    for node, round in enumerate(tree.rounds):
        for child in tree.children(node):
            reaches[child] = reaches[node].copy()
            reaches[child][round.queue[0]] *= np.nan_to_num(street.odds[child])
        chance = reaches[node].sum(axis=1).prod()
        if not round.queue and round.contested and chance > _RARE:
            yield Ending(board, round, chance, reaches[node], 0.5 + street.values[:, node] * root.pot / round.pot)
