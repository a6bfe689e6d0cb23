"""One hand of the PettingZoo environment, in either engine. The kernels are several times faster."""

import numpy as np

from sidepot.cards.card import DECK
from sidepot.rules import Action
from sidepot.rules.view import World
from sidepot.vector import stepping
from sidepot.vector.bridge import as_dealt
from sidepot.vector.encoding import Encoding, bets_in
from sidepot.vector.records import MOST_SEATS, PLAYER, TABLE, Floats, Records

_NUMBERS = np.arange(MOST_SEATS)[:, None]  # each as an array of one
_DECK = np.array(DECK, np.uint8)


class PlainEpisode:
    """Any game, position and action."""

    def __init__(self, encoding: Encoding, world: World) -> None:
        self._encoding, self.world = encoding, world
        self._arrive()

    def observation(self, seat: int) -> Floats:
        return self._seen.copy() if seat == self.actor else self._encoding.read(self.world.view(seat))[0]

    def play(self, number: int) -> None:
        self.take(self.offered[number])

    def take(self, action: Action) -> None:
        self.world = self.world.play(action)
        self._arrive()

    def winnings(self) -> list[float]:
        """In big blinds."""
        return [chips / self.world.view(0).big_blind for chips in self.world.winnings]

    def plain(self) -> "PlainEpisode":
        return self

    def _arrive(self) -> None:
        self.actor, self.offered = self.world.actor, dict[int, Action]()
        if self.actor is not None:
            self._seen, self.offered = self._encoding.read(self.world.view(self.actor))


class KernelEpisode:
    """A game of `Tables`, from the deal, with numbered actions."""

    def __init__(self, encoding: Encoding, rules: Records, names: tuple[str, ...], seed: int) -> None:
        self._encoding, self._names = encoding, names
        table, players = np.zeros(1, TABLE), np.zeros((1, len(names)), PLAYER)
        table["random"], table["deck"] = seed, _DECK
        self._state = rules, table, players
        self._offers = np.empty((1, len(encoding.names)), np.int64)
        self._allowed, self._actor, self._done = np.empty(1, np.int64), np.empty(1, np.int64), np.empty(1, np.bool_)
        self._played: list[Action] = []
        stepping.deal_again(*self._state, _NUMBERS[0])
        self._arrive()

    def observation(self, seat: int) -> Floats:
        rows = np.empty((1, self._encoding.size), np.float32)
        stepping.observe(*self._state, _NUMBERS[seat], rows)
        return rows.ravel()

    def play(self, number: int) -> None:
        self._played.append(self.offered[number])
        stepping.play(*self._state, self._offers, np.array([number]), self._done)
        if self._done[0]:
            self._pay()
        else:
            self._arrive()

    def winnings(self) -> list[float]:
        """In big blinds."""
        players = self._state[2][0]
        return list(((players["stack"] - players["start"]) / self._encoding.rules.min_bet).tolist())

    def plain(self) -> PlainEpisode:
        """The same hand at the same point."""
        _, table, players = self._state
        world = as_dealt(self._encoding.rules.game, table[0], players[0], self._names)
        for action in self._played:
            world = world.play(action)
        return PlainEpisode(self._encoding, world)

    def _arrive(self) -> None:
        stepping.offer(*self._state, self._encoding.shares, self._offers, self._allowed, self._actor)
        self.actor: int | None = self._actor.item()
        self.offered = bets_in(self._offers[0].tolist())

    def _pay(self) -> None:
        (_, table, players), game, seats = self._state, self._encoding.rules.game, len(self._names)
        values = []
        if (live := table["live"].item()).bit_count() > 1:
            board, holes = tuple(table["board"][0].tolist()), players["hole"][0, :, : game.hole_cards].tolist()
            values = [game.ranking.score(tuple(hole), board) for seat, hole in enumerate(holes) if live >> seat & 1]
        scratch = np.empty(seats, np.int64), np.empty((1, seats), np.float32)
        stepping.pay(*self._state, _NUMBERS[0], np.array(values, np.int32), *scratch)
        self.actor, self.offered = None, {}
