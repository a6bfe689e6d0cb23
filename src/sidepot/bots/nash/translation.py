"""Action translation: playing a real hand by a blueprint, whose bets come in a few sizes.

An odd bet is read as both of its neighbours, with pseudo-harmonic odds. Keeping both, rather than drawing
one, gives the same play and leaves the odds a function of the public facts.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from propcache import cached_property

from sidepot.bots.nash.beliefs import (
    MixedAction,
    calls_by_price,
    cleaned,
    narrowed,
    raises_for_value,
    scaled,
    wary_equity,
)
from sidepot.bots.nash.blueprints import depth_of
from sidepot.cards.card import mask_of
from sidepot.cards.holdings import MASKS, Weights
from sidepot.rules import Action, State
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.sizing import ALL_IN, share_of
from sidepot.solver.blueprint.book import Book
from sidepot.solver.blueprint.buckets import Buckets, buckets_on, texture
from sidepot.solver.blueprint.clusters import sorter
from sidepot.solver.core.sizes import COMMITTING
from sidepot.solver.core.tree import DEAL, FIRST, FOLDED, KIND

_LOST = -1  # in place of a node, once the hand has left the blueprint
_LIKE_ALL_IN = 1.6  # a real all-in within this factor of the blueprint's is read as that
_LEAST = 1e-9  # of a holding's weight, so that it has odds even where it would never be


class BlueprintPlace(NamedTuple):
    """One place in the blueprint that the hand may be at."""

    node: int
    own: Weights  # each holding's chance of having come to it
    other: Weights  # the other player's range
    priced: bool = False  # the bet faced is unlike the blueprint's, so equity decides what goes on


def lower_odds(share: float, lower: float, upper: float) -> float:
    """The odds of translating a bet to the size below it. All are shares of the pot."""
    return (upper - share) * (1 + lower) / ((upper - lower) * (1 + share))


class ByBook:
    """One point in a hand."""

    def __init__(self, book: Book, seat: int, state: State, places: list[BlueprintPlace] | None = None) -> None:
        self.book, self.seat, self.state = book, seat, state
        self._places = places or [BlueprintPlace(0, np.ones(len(MASKS)), scaled(np.ones(len(MASKS))))]

    @property
    def ranges(self) -> tuple[Weights, Weights]:
        """Its own, and the other player's."""
        return _merged(self._places)[1:3]

    @cached_property
    def choice(self) -> MixedAction:
        actions = sorted({action for action, _ in self._branches}, key=lambda action: (action != FOLD, action.to))
        weights = [sum(place.own for made, place in self._branches if made == action) for action in actions]
        return MixedAction(tuple(actions), cleaned(np.array(weights)))

    def after(self, action: Action, state: State) -> "ByBook":
        own = self.state.actor == self.seat
        if own and action in self.choice.actions:  # a hand from a file may have actions that it would never take
            places = [place for made, place in self._branches if made == action]
            played = self.ranges[0] * self.choice.odds[self.choice.actions.index(action)]
            kept = played / (sum(place.own for place in places) + 1e-300)  # its rarest odds were dropped
            return self._next(state, [place._replace(own=place.own * kept) for place in places])
        return self._next(state, [onward for place in self._places for onward in self._translate(place, action, own)])

    def dealt(self, state: State) -> "ByBook":
        places = [BlueprintPlace(self._onward(node), own, other) for node, own, other, _ in self._places]
        return self._next(state, places)

    def _next(self, state: State, places: list[BlueprintPlace]) -> "ByBook":
        alike: dict[tuple[int, bool], list[BlueprintPlace]] = {}
        for place in places:
            alike.setdefault((place.node, place.priced), []).append(place)
        places = [_merged(group) for group in alike.values()]
        most = max(float(place.own.max()) for place in places) + 1e-300
        return ByBook(self.book, self.seat, state, [one._replace(own=one.own / most + _LEAST) for one in places])

    def _onward(self, node: int) -> int:
        """The next street's first node. A smaller cap on raises can end a street before the blueprint's does."""
        while node != _LOST and self.book.nodes[node, KIND] < FOLDED:
            node = next((child for child in self.book.children(node) if not self.book.shares[child]), _LOST)
        return int(self.book.nodes[node, FIRST]) if node != _LOST and self.book.nodes[node, KIND] == DEAL else _LOST

    def _in_step(self, node: int) -> bool:
        if node == _LOST:
            return False
        return bool(self.book.nodes[node, KIND] == self.state.actor and self.book.street(node) == self.state.street)

    @cached_property
    def _cards(self) -> tuple[int, Buckets]:
        board = mask_of(self.state.board)
        return texture(board, self.state.street), buckets_on(sorter(), board, self.state.street)

    def _translate(self, place: BlueprintPlace, action: Action, own: bool) -> Iterator[BlueprintPlace]:
        if not self._in_step(place.node):
            yield place._replace(node=_LOST)
            return
        children, round = self.book.children(place.node), self.state.round
        shares = self.book.shares[children.start : children.stop].tolist()
        share = share_of(round, action)
        all_in = action.kind == "raise" and not round.play(action).play(CALL).contested
        like_all_in = all_in and shares[-1] / _LIKE_ALL_IN <= share <= shares[-1] * _LIKE_ALL_IN
        chances = {len(shares) - 1: 1.0} if like_all_in else _neighbours(shares, share)
        priced = (all_in and not like_all_in) or share > shares[-1] * _LIKE_ALL_IN
        odds = self.book.odds(place.node, *self._cards)
        if not chances or (action == CALL and 0 not in shares):
            yield place._replace(node=_LOST)
            return
        for nth, chance in chances.items():
            if own:
                yield BlueprintPlace(children[nth], place.own * chance * odds[nth], place.other)
            else:
                yield BlueprintPlace(children[nth], place.own * chance, narrowed(place.other, odds[nth]), priced)

    @cached_property
    def _branches(self) -> list[tuple[Action, BlueprintPlace]]:
        """Each place's share of each real action."""
        branches, owes = [], self.state.round.to_call(self.seat)
        for node, own, other, priced in self._places:
            if self._in_step(node):
                children = self.book.children(node)
                moves = list(zip(self._actions(node), children, self.book.odds(node, *self._cards), strict=True))
            else:
                moves = self._unguided(node)
            if owes and (priced or moves[0][0] != FOLD):
                going_on = np.array([odds for action, _, odds in moves if action != FOLD])
                # Against a small bet, what would have bet unopposed still raises, and only a call needs the price.
                calls = calls_by_price(self.state, self._equity)
                total = going_on.sum(axis=0)
                moves = [
                    (action, child, odds / total * calls if priced else odds * calls if action == CALL else odds)
                    for action, child, odds in moves
                    if action != FOLD
                ]
                moves.append((FOLD, _LOST, np.maximum(1 - sum([odds for _, _, odds in moves]), 0)))
            branches += [(action, BlueprintPlace(child, own * odds, other)) for action, child, odds in moves]
        return branches

    def _unguided(self, node: int) -> list[tuple[Action, int, Weights]]:
        """Where the blueprint has no turn for it, the best hands still bet."""
        for wager in COMMITTING.menu(self.state.round, [1]):
            raises = raises_for_value(self._equity)
            return [(CALL, node, 1 - raises), (wager, _LOST, raises)]
        return [(CALL, node, np.ones(len(MASKS)))]

    @cached_property
    def _equity(self) -> Weights:
        return wary_equity(self.state, self.ranges[1])

    def _actions(self, node: int) -> list[Action]:
        """The real action for each of the blueprint's."""
        round, children = self.state.round, self.book.children(node)
        shares = self.book.shares[children.start : children.stop].tolist()
        if not round.rules.game.structure.limited and depth_of(self.state.setup) <= 2 * self.book.terms.stack:
            shares[-1] = ALL_IN  # the last is the blueprint's all-in, or its call of one: either way, all goes in
        fold = FOLD if round.to_call(self.seat) else CALL
        return [
            fold if share < 0 else next(iter(COMMITTING.menu(round, [share] * (share > 0))), CALL) for share in shares
        ]


def _neighbours(shares: list[float], share: float) -> dict[int, float]:
    """A call counts as a size of 0."""
    sizes = [(size, nth) for nth, size in enumerate(shares) if size >= 0]
    size, nth = min(sizes, key=lambda pair: abs(pair[0] - share))
    if abs(size - share) <= 0.02 * size or not sizes[0][0] < share < sizes[-1][0]:
        return {nth: 1.0}
    lower = nth - (size > share)
    odds = lower_odds(share, shares[lower], shares[lower + 1])
    return {lower: odds, lower + 1: 1 - odds}


def _merged(places: list[BlueprintPlace]) -> BlueprintPlace:
    own = np.sum([place.own for place in places], axis=0)
    other = np.sum([place.other * (place.own.sum() + 1e-300) for place in places], axis=0)
    return places[0]._replace(own=own, other=scaled(other))
