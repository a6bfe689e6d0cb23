"""Playing a solved spot against its solution."""

from dataclasses import dataclass
from random import Random

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from sidepot.cards.card import mask_of, parse_cards
from sidepot.cards.grid import holding_name
from sidepot.cards.holdings import INDEX, MASKS, Weights
from sidepot.cards.value import evaluate
from sidepot.errors import IllegalError, quoted
from sidepot.solver.core.sizes import PLAYERS
from sidepot.solver.postflop.node import Node, Side
from sidepot.solver.postflop.solution import Solution

_CLOSE = 0.01  # of the pot
_MIXED_IN, _SLACK = 0.1, 0.05  # an action taken this often may seem to lose this much, through the solver's own error


@dataclass(frozen=True)
class Option:
    name: str
    share: float  # how often the solution takes it with this hand
    value: float | None  # None where the solution never comes here


@dataclass(frozen=True)
class MoveVerdict:
    step: int  # its place in the line
    played: str
    options: list[Option]
    loss: float
    sound: bool


@dataclass(frozen=True)
class BoutEnding:
    won: float  # from the start of the spot, so that giving up at once is 0
    shown: str | None  # the opponent's cards, at a showdown
    own_hand: str | None
    shown_hand: str | None


class Bout(Struct, frozen=True):
    """One hand. It holds the opponent's cards, and only `ending` gives them out."""

    side: Side
    cards: str
    hidden: str
    line: tuple[str, ...] = ()
    verdicts: tuple[MoveVerdict, ...] = ()
    version: int = 1

    @classmethod
    def deal(cls, solution: Solution, side: Side, random: Random) -> "Bout":
        root = solution.at()
        own = _drawn(root.presence(side), random)
        other = _drawn(root.range("ip" if side == "oop" else "oop") * (MASKS & MASKS[own] == 0), random)
        return cls(side, holding_name(own), holding_name(other))._played_on(root, random)

    def act(self, solution: Solution, name: str, random: Random) -> "Bout":
        node = solution.at(self.line)
        if node.player is None:
            raise IllegalError("this hand is over: deal another")
        if name not in node.names:
            raise IllegalError(f"you can't {quoted(name)} here: choose from {', '.join(node.names)}")
        choice, own = node.names.index(name), _holding(self.cards)
        shares, values = np.nan_to_num(node.strategy[own]).tolist(), node.action_values[own]
        loss = float(np.nan_to_num(values.max() - values[choice]))
        known = [None if np.isnan(value) else value for value in values.tolist()]
        options = [Option(*facts) for facts in zip(node.names, shares, known, strict=True)]
        sound = loss < (_SLACK if shares[choice] >= _MIXED_IN else _CLOSE) * node.pot
        verdict = MoveVerdict(len(self.line), name, options, loss, sound)
        return replace(self, verdicts=(*self.verdicts, verdict))._played_on(node.after([name]), random)

    def locked_at(self, solution: Solution, step: int) -> bool:
        """Whether the solution's play of the player's hand was a lock there, and so need not be its best."""
        return bool(solution.at(self.line[:step]).locked[_holding(self.cards)])

    def ending(self, solution: Solution) -> BoutEnding | None:
        node, side = solution.at(self.line), PLAYERS.index(self.side)
        if node.player:
            return None
        paid = solution.at().stacks[side] - node.stacks[side]
        pot = node.pot - solution._spot.house.on(node.pot - abs(node.bets[0] - node.bets[1]))
        if self.line[-1] == "fold":
            return BoutEnding(pot * (solution.at(self.line[:-1]).player != self.side) - paid, None, None, None)
        own, other = (evaluate(parse_cards(cards) + node.board) for cards in (self.cards, self.hidden))
        share = ((int(own) > int(other)) + (int(own) >= int(other))) / 2
        return BoutEnding(pot * share - paid, self.hidden, str(own), str(other))

    def _played_on(self, node: Node, random: Random) -> "Bout":
        """Until it is the player's turn, or the hand is over."""
        held = mask_of(parse_cards(self.cards + self.hidden))
        while node.cards or node.player not in (None, self.side):
            if node.cards:
                node = node.after([random.choice([card for card in node.cards if not mask_of([card]) & held])])
            else:
                node = node.after([node.actions[_drawn(node.strategy[_holding(self.hidden)], random)]])
        return replace(self, line=node.line)


def _holding(cards: str) -> int:
    return int(INDEX[parse_cards(cards)])


def _drawn(weights: Weights, random: Random) -> int:
    """Evenly where there are no odds, as a damaged file may have it."""
    return random.choices(range(len(weights)), weights.tolist() if weights.sum() > 0 else None)[0]
