"""The bet abstraction, as a tree of blocks. A block is one street's betting after one earlier line."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.errors import InvalidError, quoted
from sidepot.rules import Action, Rules, Setup, State, find_game
from sidepot.rules.betting import Round
from sidepot.rules.sizing import ALL_IN, share_of
from sidepot.solver.blueprint.buckets import TEXTURES, WIDTHS
from sidepot.solver.core.leaves import Floats
from sidepot.solver.core.sizes import COMMITTING
from sidepot.solver.core.street import Nodes, street_nodes
from sidepot.solver.core.tree import DEAL, FIRST, KIND, SHOWDOWN, Tree

GAMES = ("nlhe", "lhe")
MAX_STACK = 1000
STREET, START, END, LEAF, CLOSE = range(5)  # the columns of `blocks`
_BLIND = 100

# Shares of the pot, by street and by the bets and raises already made on it. All-in is always on offer.
MENUS: dict[str, tuple[tuple[tuple[float, ...], ...], ...]] = {
    "full": (((0.5, 1, 2.5), (1, 2), (0.7,)), ((0.33, 0.66, 1, 2.5), (0.5, 1)), ((0.5, 1), (1,)), ((0.5, 1), (1,))),
    "few": (((0.5, 1, 2.5), (1,), (0.7,)), ((0.4, 1, 2.5), (0.8,)), ((0.5, 1), (1,)), ((0.75,), (1,))),
    "shove": ((), (), (), ()),  # and no limping
}


class Blocks(NamedTuple):
    nodes: Nodes  # block by block. At a deal, FIRST is the block that follows
    stakes: Floats  # by node, in big blinds: what the first seat gains from a fold, or the winner from a showdown
    blocks: NDArray[np.int64]  # its street, its nodes, the node in its parent that leads to it, and its closing step
    steps: NDArray[np.int64]  # a block's number to open it, and its complement to close it
    slots: NDArray[np.int64]  # actions in all, by street
    starts: NDArray[np.int64]  # where each street's numbers begin: by texture, slot and bucket


class Layout:
    def __init__(self, game: str, stack: int, sizes: str) -> None:
        """`stack` is in big blinds."""
        if find_game(game).key not in GAMES:
            raise InvalidError(f"a blueprint is for {' or '.join(GAMES)}, not {game}")
        if sizes not in MENUS:
            raise InvalidError(f"sizes are {', '.join(MENUS)}, not {quoted(sizes)}")
        if sizes == "shove" and game != "nlhe":
            raise InvalidError("a player can shove only at no-limit")
        if not 2 <= stack <= MAX_STACK:
            raise InvalidError(f"the stack must be from 2 to {MAX_STACK:,} big blinds")
        self._sizes, self._rules = sizes, Rules.usual(find_game(game), _BLIND)
        self._nodes: list[Nodes] = []
        self._blocks: list[list[int]] = []
        self._steps: list[int] = []
        self._stakes: list[float] = []
        self._slots = [0] * len(WIDTHS)
        self.shares: list[float] = []  # by node: of the bet that led there. 0 for a call and -1 for a fold
        setup = Setup(self._rules, (stack * _BLIND,) * 2, (_BLIND, _BLIND // 2), (0, 0), ("big blind", "button"))
        self._grow(State.start(setup).round, 0, 0)
        starts = np.cumsum([0, *(np.array(self._slots) * WIDTHS * TEXTURES)])
        nodes, stakes = np.concatenate(self._nodes), np.array(self._stakes, np.float32)
        self.flat = Blocks(nodes, stakes, np.array(self._blocks), np.array(self._steps), np.array(self._slots), starts)

    def _grow(self, root: Round, street: int, leaf: int) -> int:
        limping = bool(street) or self._sizes != "shove"
        tree = Tree(root, [root.unit], lambda round, _: self._wagers(round, street), limping)
        number, start, nodes = len(self._blocks), len(self._stakes), street_nodes(tree, self._slots[street])
        self._slots[street] += int(tree.slots.sum())
        self._nodes.append(nodes)
        self._blocks.append([street, start, start + len(nodes), leaf, 0])
        self._steps.append(number)
        self.shares.append(0.0)
        for node, round in enumerate(tree.rounds):
            half = (round.pot - abs(round.bets[0] - round.bets[1])) / 2 / _BLIND
            self._stakes.append(half if 0 in round.live else -half)
            actions = [tree.actions[child] for child in tree.children(node)]
            self.shares += [-1.0 if action.kind == "fold" else share_of(round, action) for action in actions]
        for node in np.flatnonzero(nodes[:, KIND] == SHOWDOWN).tolist() if street < len(WIDTHS) - 1 else ():
            closed, unit = tree.rounds[node].closed(), self._rules.big_bet if street else self._rules.min_bet
            after = closed.opened(0, unit) if closed.contested else closed
            nodes[node, [KIND, FIRST]] = DEAL, self._grow(after, street + 1, node)
        self._blocks[number][CLOSE] = len(self._steps)
        self._steps.append(~number)
        return number

    def _wagers(self, round: Round, street: int) -> list[Action]:
        menu, made = MENUS[self._sizes][street], round.full_bets - (street == 0)
        return COMMITTING.menu(round, [*(menu[made] if made < len(menu) else ()), ALL_IN])
