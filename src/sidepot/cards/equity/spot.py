"""An equity question, read and checked: who may hold what, the board and the dead cards."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import Cards, CardsLike, mask_of, parse_cards, plain_spelling, require_distinct
from sidepot.cards.equity.symmetry import NO_SYMMETRY, list_runouts
from sidepot.cards.holdings import MASKS, Masks, Weights
from sidepot.cards.ranges import Range
from sidepot.errors import IllegalError, InvalidError, SidepotError, quoted

HandLike: TypeAlias = CardsLike | Range
RangeLike: TypeAlias = str | Range | Weights
Packed: TypeAlias = tuple[Masks, Weights, NDArray[np.int64]]  # all seats' holdings in a row, and where each seat starts

MAX_PLAYERS = 10
FULL_BOARD = 5
HOLE_CARDS = {"nlhe": 2, "lhe": 2, "plhe": 2, "spread": 2, "plo": 4}

_LOOSE_CARDS = re.compile(r"(?:[2-9tjqka][cdhs] ?){1,3}")
_FOUR_CARDS = re.compile(r"(?:[2-9tjqka][cdhs]){4}")
_ANY_CARDS = re.compile(r"(?:[2-9tjqka][cdhs][ ,]*){1,52}")


@dataclass(frozen=True)
class SeatHands:
    """The holdings that one player may have, clear of every known card."""

    masks: Masks
    weights: Weights  # the largest is 1
    cards: Cards = ()  # where the hand was named outright
    random: bool = False  # any cards, equally likely

    @cached_property
    def by_holding(self) -> Weights:
        """The weights over all 1,326 holdings."""
        weights = np.zeros(len(MASKS))
        weights[holdings_of(self.masks)] = self.weights
        return weights


_BY_MASK = np.argsort(MASKS)
_SORTED_MASKS = MASKS[_BY_MASK]


def holdings_of(masks: Masks) -> NDArray[np.intp]:
    """The rows of `HOLDINGS` that these masks of two cards stand for."""
    return _BY_MASK[np.searchsorted(_SORTED_MASKS, masks)]


@dataclass(frozen=True)
class EquitySpot:
    seats: tuple[SeatHands, ...]
    board: Cards
    dead: Cards
    hole_cards: int

    @classmethod
    def read(cls, hands: Sequence[HandLike], board: CardsLike, dead: CardsLike, game: str = "nlhe") -> "EquitySpot":
        if (size := HOLE_CARDS.get(str(game).strip().lower())) is None:
            raise InvalidError(f"equity is for games with a board ({', '.join(HOLE_CARDS)}), not {quoted(game)}")
        if isinstance(hands, str) or not hasattr(hands, "__len__"):
            raise InvalidError('give a list with a hand or range for each player, like ["AhKh", "QQ+"]')
        if not 2 <= len(hands) <= MAX_PLAYERS:
            raise InvalidError(f"equity needs 2 to {MAX_PLAYERS} players, not {len(hands)}")
        shared, out = read_board(board, dead)
        read = [_read_hand(hand, size, player) for player, hand in enumerate(hands, 1)]
        known = [*shared, *out, *(card for hand in read if not isinstance(hand, Range) for card in hand)]
        require_distinct(known)
        if len(out) + size * len(hands) + FULL_BOARD > 52:
            raise IllegalError(f"{len(out)} dead cards leave too few for {len(hands)} players and a board")
        return cls(
            tuple(_seat(hand, size, mask_of(known), player) for player, hand in enumerate(read, 1)), shared, out, size
        )

    @property
    def to_come(self) -> int:
        return FULL_BOARD - len(self.board)

    @cached_property
    def gone(self) -> int:
        """The board and the dead cards."""
        return mask_of(self.board + self.dead)

    @property
    def unseen(self) -> int:
        """How many cards the rest of the board comes from, once everyone is dealt in."""
        return 52 - len(self.board) - len(self.dead) - self.hole_cards * len(self.seats)


def pack(seats: Sequence[SeatHands]) -> Packed:
    starts = np.cumsum([0, *(len(seat.masks) for seat in seats)])
    masks, weights = ([np.zeros(0, kind)] for kind in (np.int64, np.float64))
    return (
        np.concatenate(masks + [seat.masks for seat in seats]),
        np.concatenate(weights + [seat.weights for seat in seats]),
        starts,
    )


def read_board(board: CardsLike, dead: CardsLike) -> tuple[Cards, Cards]:
    shared, out = parse_cards(board), parse_cards(dead)
    if len(shared) > FULL_BOARD:
        raise InvalidError(f"a board has {FULL_BOARD} cards at most, and this one has {len(shared)}")
    require_distinct(shared + out)
    return shared, out


def read_range(hands: RangeLike, gone: int, name: str = "the range") -> Weights:
    """Weights for all 1,326 holdings, clear of the cards that are gone."""
    if isinstance(hands, str):
        hands = _read_text(hands) if _LOOSE_CARDS.fullmatch(plain_spelling(hands.strip())) else Range.parse(hands)
    weights = (hands if isinstance(hands, Range) else Range(hands)).weights
    left: Weights = weights * (MASKS & gone == 0)
    if not (largest := left.max()):
        cause = "every hand in it needs a card that is already out" if weights.any() else "no hand in it has weight"
        raise IllegalError(f"{name} is empty: {cause}")
    left /= largest
    return left


def _read_text(text: str) -> Range:
    return Range.parse("".join(text.split()))


def _read_hand(hand: HandLike, size: int, player: int) -> Cards | Range:
    try:
        plain = plain_spelling(hand.strip()) if isinstance(hand, str) else None
        if size == 2 and plain is not None and _FOUR_CARDS.fullmatch(plain):
            raise InvalidError(f"{quoted(hand)} has 4 cards: for Omaha, choose the game plo")
        if isinstance(hand, Range) or (
            plain is not None and not (_LOOSE_CARDS if size == 2 else _ANY_CARDS).fullmatch(plain)
        ):
            if size != 2 and plain not in ("random", "any"):
                raise InvalidError("an Omaha hand is four cards, like AsAdKsKd, or random")
            return hand if isinstance(hand, Range) else Range.parse(str(hand))
        if len(cards := parse_cards(hand)) != size:
            hint = ": join the cards of a hand or board, as in Td9d6h" if len(cards) == 1 else ""
            raise InvalidError(f"a hand has {size} cards, and {quoted(hand)} has {len(cards)}{hint}")
    except SidepotError as error:
        raise type(error)(f"player {player}: {error}") from None
    return cards


def _seat(hand: Cards | Range, size: int, known: int, player: int) -> SeatHands:
    if not isinstance(hand, Range):
        return SeatHands(np.array([mask_of(hand)], np.int64), np.ones(1), hand)
    if size != 2:
        return SeatHands(*list_runouts(known, size, NO_SYMMETRY), random=True)
    weights = read_range(hand, known, f"player {player}'s range")
    held = weights.nonzero()[0]
    return SeatHands(MASKS[held], weights[held], random=bool((weights == (MASKS & known == 0)).all()))
