"""The shape of a stored game. It may come from an uploaded file, so every field has its bounds."""

import re
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from sidepot.cards.card import DECK, parse_cards, write_cards
from sidepot.errors import InvalidError
from sidepot.play.sealed_deck import SealedDeck
from sidepot.rules.setup import MAX_CHIPS

FORMAT = 1
MAX_ACTIONS = 5000

Amount = Annotated[int, Meta(ge=0, le=MAX_CHIPS)]
Count = Annotated[int, Meta(ge=0, le=10**9)]
Chair = Annotated[int, Meta(ge=0, le=9)]
Name = Annotated[str, Meta(min_length=1, max_length=100, pattern=r"\A[^\x00-\x1f\ud800-\udfff]*\Z")]


class StoredPlayer(Struct):
    name: Name
    bot: Name | None = None
    version: Count | None = None
    memory: Any = None


class StoredStakes(Struct):
    small_blind: Amount
    big_blind: Amount
    ante: Amount = 0
    max_raises: Count | None = None
    rise_every: Count = 0
    faces: bool | None = None


class StoredDeck(Struct):
    cards: Annotated[str, Meta(max_length=104)]
    secret: Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]

    @classmethod
    def of(cls, deck: SealedDeck) -> "StoredDeck":
        return cls(write_cards(deck.cards), deck.secret)

    def sealed(self) -> SealedDeck:
        if sorted(cards := parse_cards(self.cards)) != list(DECK):
            raise InvalidError("its deck is not 52 different cards")
        return SealedDeck(cards, self.secret)


class Stored(Struct):
    format: int
    game: Name
    stakes: StoredStakes
    players: Annotated[list[StoredPlayer], Meta(min_length=2, max_length=10)]
    stacks: list[Amount]
    rebuys: list[Amount]
    button: Chair
    small_blind: Chair
    big_blind: Chair
    hand: Annotated[int, Meta(ge=1, le=10**9)]
    deck: StoredDeck
    next_deck: StoredDeck
    actions: Annotated[list[Annotated[str, Meta(max_length=100)]], Meta(max_length=MAX_ACTIONS)]
    seed: int | None = None


def require_known_format(stored: object) -> None:
    if isinstance(stored, dict) and isinstance(stored.get("format"), int) and stored["format"] > FORMAT:
        raise InvalidError("this game was stored by a newer sidepot: upgrade to open it")


def read_stored(stored: object) -> Stored:
    try:
        game = msgspec.convert(stored, Stored)
    except (msgspec.ValidationError, UnicodeError) as error:
        part = re.search(r"at `\$\.(\w+)|field `(\w+)", str(error))
        what = f'its "{part[1] or part[2]}" is missing or unreadable' if part else "it is not laid out as a game"
        raise InvalidError(what) from None
    chairs = len(game.players)
    if game.format < 1 or len({player.name for player in game.players}) < chairs:
        raise InvalidError("its format or its players' names are wrong")
    if len(game.stacks) != chairs or len(game.rebuys) != chairs or sum(game.stacks) > MAX_CHIPS:
        raise InvalidError("its stacks don't fit its players")
    if max(game.button, game.small_blind, game.big_blind) >= chairs or not game.stacks[game.big_blind]:
        raise InvalidError("its button or blinds are at no player")
    return game
