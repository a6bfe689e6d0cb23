"""Holding a player to a strategy, so that the solver finds the best answer to it."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import DECK, Cards, mask_of
from sidepot.cards.holdings import HOLDINGS, MASKS, Holdings, Weights
from sidepot.cards.ranges import Range
from sidepot.errors import IllegalError, InvalidError, SidepotError, quoted
from sidepot.rules import Act, Action, Public, State
from sidepot.rules.events import DealBoard
from sidepot.solver.core.layout import GameLayout
from sidepot.solver.core.tree import DEAL, FOLDED
from sidepot.solver.postflop.lines import ExactPlace, Place

Lock: TypeAlias = tuple[int, int, Weights]  # a board, a node, and odds by action and hand
ByHand: TypeAlias = Mapping[str, Mapping[str, str]]  # by line and action: a range, or "rest"
Player: TypeAlias = Callable[[Public, Holdings], tuple[Sequence[Action], Weights]]  # as a bot's `policy`
Where = TypeVar("Where", bound=Place)


def read_locks(texts: Iterable[str]) -> ByHand:
    """Each is like `"[check] bet 100=QQ+; check=rest"`. The line in brackets is left out for the first decision."""
    locks: dict[str, dict[str, str]] = {}
    for text in filter(None, map(str.strip, texts)):
        line, _, parts = text[1:].partition("]") if text.startswith("[") else ("", "", text)
        pairs = [part.split("=") for part in parts.split(";") if part.strip()]
        if not pairs or any(len(pair) != 2 for pair in pairs):
            raise InvalidError(f'a lock is like "[check] bet 100=QQ+; check=rest", not {quoted(text)}')
        ranges = locks.setdefault(line.strip(), {})
        for action, hands in pairs:
            if ranges.setdefault(action.strip(), hands.strip()) != hands.strip():
                raise InvalidError(f"a lock names {quoted(action.strip())} twice: give its hands as one range")
    return locks


def locks_by_hand(game: GameLayout, locks: ByHand, ranges: Weights) -> list[Lock]:
    found = placed_locks(ExactPlace.root(game), locks, ranges)
    return [(place.board, place.node, odds[:, place.holdings(place.kind)]) for place, odds in found]


def locked_holdings(root: Place, locks: ByHand) -> dict[tuple[Cards, int], NDArray[np.bool_]]:
    """By board and node."""
    return {(place.cards, place.node): odds.sum(axis=0) > 0 for place, odds in placed_locks(root, locks)}


def placed_locks(root: Where, locks: ByHand, ranges: Weights | None = None) -> list[tuple[Where, Weights]]:
    """Each lock's place, and its odds by action and holding. With `ranges`, each must name a hand in them."""
    if not isinstance(locks, Mapping) or not all(isinstance(hands, Mapping) for hands in locks.values()):
        raise InvalidError('locks go by line and then by action, like {"check": {"bet 100": "QQ+", "check": "rest"}}')
    found = []
    for line, hands in locks.items():
        try:
            odds = _odds(place := root.follow(line), hands)
            if ranges is not None and not (odds @ (ranges[place.kind] * (MASKS & mask_of(place.cards) == 0))).any():
                raise IllegalError("it names no hand that the player to act can hold there")
        except SidepotError as error:
            raise type(error)(f"the lock at {quoted(line) if line.strip() else 'the start'}: {error}") from None
        found.append((place, odds))
    return found


def _odds(place: Place, ranges: Mapping[str, str]) -> Weights:
    """Each range takes its weight of a holding, or what earlier ones left. What is left at the end is shared out."""
    if place.kind >= FOLDED:
        raise IllegalError("nobody is to act there")
    if not all(isinstance(hands, str) for hands in ranges.values()):
        raise InvalidError('its hands are text, like "QQ+" or "rest"')
    odds = np.zeros((len(place.actions), len(HOLDINGS)))
    for name, hands in sorted(ranges.items(), key=lambda pair: pair[1].strip().lower() == "rest"):
        weights = 1.0 if hands.strip().lower() == "rest" else Range.parse(hands).weights
        action = place.read(name)
        assert isinstance(action, Action)
        odds[place.actions.index(action)] += np.minimum(weights, np.maximum(1 - odds.sum(axis=0), 0))
    return np.asarray(odds / np.maximum(odds.sum(axis=0), 1e-12))


def locks_to_player(game: GameLayout, side: int, player: Player, state: State) -> Iterator[Lock]:
    """Asks at each of that side's turns on every board. `state` is the real hand at the tree's root."""
    waiting = [(0, [(0, state)])]  # a board at a time, so that a bot's reading of it is used again
    while waiting:
        board, turns = waiting.pop()
        holdings, deals = game.boards.held(board, side).astype(np.uint8), []
        for node, state in turns:
            kind, first, _, _ = game.tree.flat.nodes[node].tolist()
            if kind == DEAL and game.tree.rounds[first].queue:
                deals.append((first, state))
            if kind >= FOLDED or state.actor is None:
                continue
            public, children = Public(state, state.actor), game.tree.children(node)
            actions = [game.tree.actions[child] for child in children]
            if kind == side and len(holdings):
                yield board, node, _nearest(*player(public, holdings), actions)
            for child, action in zip(children, actions, strict=True):
                if action.kind != "fold":  # a deeper real stack may have to bet more to put the other all in
                    real = public.raise_near(action.to) if action.to else action
                    turns.append((child, state.apply(Act(public.seat, real))))
        for card, child in game.boards.next[board].items():
            waiting.append((child, [(entry, state.apply(DealBoard((DECK[card],)))) for entry, state in deals]))


def _nearest(wanted: Sequence[Action], odds: Weights, actions: list[Action]) -> Weights:
    """A bet that the tree lacks counts as the nearest in ratio, or else as a call. A needless fold is a check."""
    raises, shares = [action for action in actions if action.to], np.zeros((len(actions), len(odds)))
    for action, column in zip(wanted, np.asarray(odds).T, strict=True):
        if action.to and raises:
            action = min(raises, key=lambda offered, to=action.to: abs(math.log(offered.to / to)))  # type: ignore[misc]
        shares[actions.index(action if action in actions else Action.call())] += column
    return shares
