"""A game in progress: the table, the hand being played, its deck, and the bots."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import asdict, dataclass, replace
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import astuple

from sidepot.bots import Bot, BotError, choose, find_bot
from sidepot.bots.turn import guarded, start_late
from sidepot.cards.card import DECK
from sidepot.cards.deck import chance
from sidepot.cards.holdings import HOLDINGS
from sidepot.errors import IllegalError, InvalidError, SidepotError
from sidepot.history.notation import read_event, write_event
from sidepot.history.phh import write_hand
from sidepot.play.stored import (
    FORMAT,
    Stored,
    StoredDeck,
    StoredPlayer,
    StoredStakes,
    read_stored,
    require_known_format,
)
from sidepot.rules import Act, Action, Dealer, Hand, Stakes, Table, View, find_game
from sidepot.rules.commitment import SealedDeck
from sidepot.rules.setup import require_seats

_CARDS = re.compile(r"\b(?:(?:10|[2-9TJQKA])[cdhs♣♦♥♠])+(?!\w)")


@dataclass(frozen=True, slots=True)
class Player:
    """A person, or a bot as it was when the hand was dealt."""

    name: str
    bot: str | None = None
    version: int | None = None
    memory: Any = None

    @classmethod
    def of_bot(cls, name: str) -> "Player":
        bot = find_bot(name)
        return cls(bot.title, bot.name, bot.version)

    def wake(self, hand: Hand, seat: int) -> Bot:
        """A new bot, brought to where `start_hand` left it. Its memory is the deal's, so nothing counts twice."""
        bot = guarded(self.name, find_bot(self.bot or ""))
        if self.memory is not None:
            bot.memory = deepcopy(self.memory)
        start_late(bot, hand, seat)
        return bot


@dataclass(frozen=True, slots=True)
class Sitting:
    """Immutable. It always rests where a person must act, or where the hand is over."""

    table: Table
    players: tuple[Player, ...]  # by chair
    deck: SealedDeck
    next_deck: SealedDeck  # shuffled early, so that it is committed to before it is dealt
    hand: Hand
    seed: int | None = None  # without one, the cards and the bots' choices come from the system's secure source

    @classmethod
    def start(
        cls,
        players: Sequence[Player],
        game: str = "nlhe",
        stakes: Stakes | None = None,
        stacks: Sequence[int] | None = None,
        rebuys: bool = False,
        seed: int | None = None,
        button: int | None = None,
    ) -> "Sitting":
        """By default the blinds are 50 and 100, stacks are 100 big blinds, and chair 0 has the button."""
        chosen, stakes = find_game(game), stakes or Stakes()
        require_seats(chosen, len(players))
        seated = _told_apart(players)
        chips = tuple(stacks or [100 * stakes.big_blind] * len(seated))
        table = Table.open(chosen, stakes, tuple(player.name for player in seated), chips, button or 0, rebuys)
        sitting = cls._deal(table, seated, SealedDeck.shuffle(chance(seed, "deck", 1)), seed)
        sitting.require_bots()
        return sitting._played_on()

    @classmethod
    def _deal(cls, table: Table, players: tuple[Player, ...], deck: SealedDeck, seed: int | None) -> "Sitting":
        next_deck = SealedDeck.shuffle(chance(seed, "deck", table.number + 1))
        return cls(table, players, deck, next_deck, _first_moment(table, players), seed)

    @property
    def hand_over(self) -> bool:
        return self.hand.state.over

    @property
    def game_over(self) -> bool:
        """One player has every chip, or no person has any."""
        if not self.hand_over:
            return False
        stacks = self.table.stacks_after(self.hand.state.stacks)
        left = [player for player, stack in zip(self.players, stacks, strict=True) if stack]
        return len(left) < 2 or all(player.bot for player in left)

    @property
    def actor(self) -> int | None:
        """The chair whose turn it is."""
        seat = self.hand.state.actor
        return None if seat is None else self.table.chairs[seat]

    def view(self, chair: int) -> View | None:
        """None for a chair that was not dealt in."""
        chairs = self.table.chairs
        return self.hand.view(chairs.index(chair)) if chair in chairs else None

    def act(self, chair: int, action: Action) -> "Sitting":
        if chair != self.actor:
            raise IllegalError("the hand is over" if self.hand_over else "it is not your turn")
        seat = self.table.chairs.index(chair)
        self.hand.view(seat).require_legal(action)
        return replace(self, hand=self.hand.apply(Act(seat, action)))._played_on()

    def next_hand(self, bots: Sequence[str] | None = None) -> "Sitting":
        """`bots` names a bot for each bot's chair, in order. A newcomer takes over the chair's chips."""
        if not self.hand_over:
            raise IllegalError("this hand is not over yet")
        if self.game_over:
            raise IllegalError("the game is over")
        with _cards_hidden():
            players = tuple(map(self._after_learning, range(len(self.players))))
        table = self.table.next_hand(self.hand.state.stacks)
        if bots is not None:
            players = _reseated(players, [find_bot(name, table.game).name for name in bots])
            table = replace(table, players=tuple(player.name for player in players))
        return self._deal(table, players, self.next_deck, self.seed)._played_on()

    def _after_learning(self, chair: int) -> Player:
        player, view = self.players[chair], self.view(chair)
        if not player.bot or view is None:
            return player
        bot = player.wake(self.hand, view.seat)
        guarded(bot.name, bot.end_hand, view)
        try:
            memory = json.loads(json.dumps(bot.memory, allow_nan=False))
        except (TypeError, ValueError, RecursionError) as error:
            raise BotError(f"{bot.name} has a `memory` that can't be stored as JSON: {error}") from None
        return replace(player, version=bot.version, memory=memory)

    def _played_on(self) -> "Sitting":
        dealer, chairs = Dealer(self.deck.cards), self.table.chairs
        hand = dealer.advance(self.hand)
        while (seat := hand.state.actor) is not None and (player := self.players[chairs[seat]]).bot:
            random = chance(self.seed, "choice", self.table.number, len(hand.state.events))
            with _cards_hidden():
                action = choose(player.wake(hand, seat), hand.view(seat), random)
            hand = dealer.advance(hand.apply(Act(seat, action)))
        return replace(self, hand=hand)

    def phh(self) -> str:
        """The hand with every card in it: for storage, not for a player's eyes."""
        return write_hand(self.hand)

    def to_json(self) -> dict[str, Any]:
        """Holds this deck and the next: for storage, not for a player's eyes."""
        table = self.table
        stored = Stored(
            FORMAT,
            table.game.key,
            StoredStakes(**asdict(table.stakes)),
            [StoredPlayer(player.name, player.bot, player.version, player.memory) for player in self.players],
            list(table.stacks),
            list(table.rebuys),
            table.button,
            table.small_blind,
            table.big_blind,
            table.number,
            StoredDeck.of(self.deck),
            StoredDeck.of(self.next_deck),
            [write_event(event) for event in self.hand.events],
            self.seed,
        )
        return dict(msgspec.to_builtins(stored))

    @classmethod
    def from_json(cls, stored: object) -> "Sitting":
        """Safe on anything: what is not a game that could have been played is refused in words."""
        require_known_format(stored)
        try:
            return cls._restore(read_stored(stored))
        except SidepotError as error:
            raise InvalidError(f"this game is damaged: {error}") from None

    @classmethod
    def _restore(cls, stored: Stored) -> "Sitting":
        players = tuple(Player(*astuple(player)) for player in stored.players)
        table = Table(
            find_game(stored.game),
            Stakes(*astuple(stored.stakes)),
            tuple(player.name for player in players),
            tuple(stored.stacks),
            tuple(stored.rebuys),
            stored.button,
            stored.small_blind,
            stored.big_blind,
            stored.hand,
        )
        # Only the decisions are taken on trust. The dealer deals again, and must come to the same hand.
        deck, events = stored.deck.sealed(), tuple(map(read_event, stored.actions))
        dealer = Dealer(deck.cards)
        hand = dealer.advance(_first_moment(table, players))
        for event in events:
            if isinstance(event, Act):
                hand = dealer.advance(hand.apply(event))
        sitting = cls(table, players, deck, stored.next_deck.sealed(), hand, stored.seed)
        if hand.events != events or (sitting.actor is not None and players[sitting.actor].bot):
            raise InvalidError("its hand does not follow from its deck")
        return sitting

    def require_bots(self) -> None:
        """A game from elsewhere may seat a bot that this room doesn't have."""
        for player in self.players:
            if player.bot:
                find_bot(player.bot, self.table.game)


@contextmanager
def _cards_hidden() -> Iterator[None]:
    """A bot's fault is shown to its opponent, and may quote what it holds."""
    try:
        yield
    except BotError as error:
        raise BotError(_CARDS.sub("??", str(error))) from error


def _first_moment(table: Table, players: Sequence[Player]) -> Hand:
    return Hand.start(table.setup(people=[chair for chair, player in enumerate(players) if not player.bot]))


def _reseated(players: tuple[Player, ...], bots: Sequence[str]) -> tuple[Player, ...]:
    chairs = [chair for chair, player in enumerate(players) if player.bot]
    if len(bots) != len(chairs):
        raise IllegalError(f"name as many bots as sit here: {len(chairs)}, not {len(bots)}")
    new = {chair: Player.of_bot(bot) for chair, bot in zip(chairs, bots, strict=True) if bot != players[chair].bot}
    # Those who stay keep their names.
    order = sorted(range(len(players)), key=new.__contains__)
    named = dict(zip(order, _told_apart([new.get(chair, players[chair]) for chair in order]), strict=True))
    return tuple(named[chair] for chair in range(len(players)))


def _told_apart(players: Sequence[Player]) -> tuple[Player, ...]:
    """A second Tight becomes Tight 2."""
    named: dict[str, Player] = {}
    for player in players:
        name, number = player.name, 1
        while name in named:
            number += 1
            name = f"{player.name} {number}"
        named[name] = replace(player, name=name)
    return tuple(named.values())


def warm_up() -> None:
    """Loads or compiles the kernels that bots need."""
    from sidepot.bots.five_cards import read_fives
    from sidepot.bots.reading import read_hands

    read_hands(HOLDINGS[:1], DECK[-3:])
    read_fives(np.array([DECK[:5]], np.uint8), 0)
