"""A game in progress: the table, the hand being played, its deck, and the bots."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import asdict, dataclass, replace
from typing import Any, TypeAlias

import msgspec
from msgspec.structs import astuple

from sidepot.bots import Bot, choose, find_bot
from sidepot.bots.observer import Observer
from sidepot.bots.turn import guarded, start_late, stored_memory
from sidepot.cards.deck import chance
from sidepot.errors import IllegalError, InvalidError, SidepotError
from sidepot.history.phh.notation import read_event, write_event
from sidepot.play.sealed_deck import SealedDeck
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
from sidepot.rules.setup import require_seats

# What is known of one person from other games: each observer's notes, by the bot's name.
Reputation: TypeAlias = Mapping[str, Any]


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

    @property
    def observer(self) -> type[Observer] | None:
        """Its bot, if that keeps notes on people."""
        return bot if self.bot and issubclass(bot := find_bot(self.bot), Observer) else None

    def recalling(self, person: str, reputation: Reputation) -> "Player":
        """With these notes on the person, in place of any that it had."""
        if self.observer is None:
            return self
        bot = self.observer()
        bot.memory = self.memory
        bot.recall(person, reputation.get(bot.name))
        return replace(self, memory=bot.memory)


@dataclass(frozen=True, slots=True)
class Sitting:
    """Immutable. Its own moves always come to rest where a person must act, or where the hand is over."""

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
        reputations: Mapping[int, Reputation] | None = None,
    ) -> "Sitting":
        """By default the blinds are 50 and 100, stacks are 100 big blinds, and chair 0 has the button.

        `reputations` is by chair.
        """
        chosen, stakes = find_game(game), stakes or Stakes()
        require_seats(chosen, len(players))
        seated = _briefed(told_apart(players), reputations)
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
        left = [player for player, stack in zip(self.players, self.stacks, strict=True) if stack]
        return len(left) < 2 or all(player.bot for player in left)

    @property
    def stacks(self) -> tuple[int, ...]:
        """The chips behind, by chair. Between hands they include any rebuys."""
        if self.hand_over:
            return self.table.stacks_after(self.hand.state.stacks)
        behind = dict(zip(self.table.chairs, self.hand.state.stacks, strict=True))
        return tuple(behind.get(chair, 0) for chair in range(len(self.players)))

    @property
    def actor(self) -> int | None:
        """The chair whose turn it is."""
        seat = self.hand.state.actor
        return None if seat is None else self.table.chairs[seat]

    def view(self, chair: int) -> View | None:
        """None for a chair that was not dealt in."""
        chairs = self.table.chairs
        return self.hand.view(chairs.index(chair)) if chair in chairs else None

    def opponents(self) -> list[Bot | None]:
        """By seat, for the coach: each bot that states its odds, with its memory and no knowledge of its cards."""
        found: list[Bot | None] = []
        for player in (self.players[at] for at in self.table.chairs):
            bot = guarded(kind.name, kind) if player.bot and (kind := find_bot(player.bot)).pure else None
            if bot and player.memory is not None:
                bot.memory = deepcopy(player.memory)
            found.append(bot)
        return found

    def act(self, chair: int, action: Action) -> "Sitting":
        if chair != self.actor:
            raise IllegalError("the hand is over" if self.hand_over else "it is not your turn")
        seat = self.table.chairs.index(chair)
        self.hand.view(seat).require_legal(action)
        return replace(self, hand=self.hand.apply(Act(seat, action)))._played_on()

    def next_hand(
        self, bots: Sequence[str] | None = None, reputations: Mapping[int, Reputation] | None = None
    ) -> "Sitting":
        """`bots` names a bot for each bot's chair, in order. A newcomer takes over the chair's chips.
        A chair that is out stays as it is, and needs no name.

        `reputations`, by chair, take the place of what the bots have learned of those people here.
        """
        if not self.hand_over:
            raise IllegalError("this hand is not over yet")
        if self.game_over:
            raise IllegalError("the game is over")
        players = tuple(self.after_learning(chair, player) for chair, player in enumerate(self.players))
        table = self.table.next_hand(self.hand.state.stacks)
        if bots is not None:
            names = [find_bot(name, table.game, len(players)).name for name in bots]
            players = _reseated(players, names, table.stacks)
            table = replace(table, players=tuple(player.name for player in players))
        return self._deal(table, _briefed(players, reputations), self.next_deck, self.seed)._played_on()

    def witnesses(self, chair: int) -> dict[str, int]:
        """The observers who have seen this chair play a finished hand: each bot's name, and one chair that it has."""
        if not self.hand_over or chair not in self.table.chairs:
            return {}
        return {bot.name: at for at in self.table.chairs if (bot := self.players[at].observer)}

    def notes_after(self, chair: int, witness: int, notes: Any) -> Any:
        """These notes on a chair's person, with this hand added. Nothing else in the witness's memory has a part."""
        person, player = self.players[chair].name, self.players[witness]
        assert player.observer
        bot = player.observer()
        bot.recall(person, notes)
        bot.memory = self.after_learning(witness, replace(player, memory=bot.memory)).memory
        return bot.notes_on(person)

    def after_learning(self, chair: int, player: Player) -> Player:
        """The bot in this chair, once it has seen the hand to its end."""
        if not player.bot or (view := self.view(chair)) is None:
            return player
        bot = player.wake(self.hand, view.seat)
        guarded(bot.name, bot.end_hand, view)
        return replace(player, version=bot.version, memory=stored_memory(bot))

    def _played_on(self) -> "Sitting":
        dealer, chairs = Dealer(self.deck.cards), self.table.chairs
        hand = dealer.advance(self.hand)
        while (seat := hand.state.actor) is not None and (player := self.players[chairs[seat]]).bot:
            random = chance(self.seed, "choice", self.table.number, len(hand.state.events))
            action = choose(player.wake(hand, seat), hand.view(seat), random)
            hand = dealer.advance(hand.apply(Act(seat, action)))
        return replace(self, hand=hand)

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
        """A game from elsewhere may seat a bot that this room doesn't have, or give one notes that it can't read."""
        for player in self.players:
            if player.bot:
                bot = find_bot(player.bot, self.table.game, len(self.players))
                try:
                    bot.check_memory(player.memory)
                except InvalidError as error:
                    raise InvalidError(f"the memory of {player.name} is damaged: {error}") from None


def _first_moment(table: Table, players: Sequence[Player]) -> Hand:
    return Hand.start(table.setup(people=[chair for chair, player in enumerate(players) if not player.bot]))


def _briefed(players: tuple[Player, ...], reputations: Mapping[int, Reputation] | None) -> tuple[Player, ...]:
    for chair, reputation in (reputations or {}).items():
        players = tuple(player.recalling(players[chair].name, reputation) for player in players)
    return players


def _reseated(players: tuple[Player, ...], bots: Sequence[str], stacks: Sequence[int]) -> tuple[Player, ...]:
    chairs = [chair for chair, player in enumerate(players) if player.bot]
    playing = [chair for chair in chairs if stacks[chair]]
    if len(bots) not in (len(playing), len(chairs)):
        raise IllegalError(f"name as many bots as sit here: {len(playing)}, not {len(bots)}")
    asked = dict(zip(playing if len(bots) == len(playing) else chairs, bots, strict=True))
    new = {chair: Player.of_bot(asked[chair]) for chair in playing if asked[chair] != players[chair].bot}
    # Those who stay keep their names.
    order = sorted(range(len(players)), key=new.__contains__)
    named = dict(zip(order, told_apart([new.get(chair, players[chair]) for chair in order]), strict=True))
    return tuple(named[chair] for chair in range(len(players)))


def told_apart(players: Sequence[Player]) -> tuple[Player, ...]:
    """A second Tight becomes Tight 2."""
    named: dict[str, Player] = {}
    for player in players:
        name, number = player.name, 1
        while name in named:
            number += 1
            name = f"{player.name} {number}"
        named[name] = replace(player, name=name)
    return tuple(named.values())
