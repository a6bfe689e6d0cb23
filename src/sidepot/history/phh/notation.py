"""Events as PHH writes them: `d dh p1 AsKd`, `p2 cbr 300`."""

import re
from decimal import Decimal
from functools import lru_cache

from sidepot.cards.card import parse_cards, write_cards
from sidepot.errors import InvalidError, quoted
from sidepot.rules import FACES, Act, Action, DealBoard, DealHole, Event, Forfeit, Muck, Show

_SHORT = 24  # characters. A longer action has commentary, and is not worth remembering
_SEAT = re.compile(r"p([1-9][0-9]?)")
_FACE = re.compile(rf"\s*(?:#\s*)?(p\d+)\s+face\s+({'|'.join(FACES)})\s*", re.IGNORECASE)
_AMOUNT = re.compile(r"(?=\.?[0-9])[0-9]{0,18}(?:\.[0-9]{0,30})?(?:e[+-]?[0-9]{1,2})?")


def read_event(text: str, scale: int = 1) -> Event | None:
    """None for a line with nothing but commentary. A face is written as commentary, so that others can read past it.

    `scale` is how many chips make the unit that bets are written in.
    """
    return _read_short(text, scale) if len(text) <= _SHORT else _read(text, scale)


def _read(text: str, scale: int) -> Event | None:
    if face := _FACE.fullmatch(text):
        return Act(_seat(face[1].lower()), Action.face(face[2]))
    match text.partition("#")[0].lower().split():
        case []:
            return None
        case [seat, "f"]:
            return Act(_seat(seat), Action.fold())
        case [seat, "cc"]:
            return Act(_seat(seat), Action.call())
        case [seat, "cbr", amount]:
            return Act(_seat(seat), Action.raise_to(_amount(amount, scale)))
        case [seat, "sd", *cards]:
            return Act(_seat(seat), Action.discard(cards))
        case ["d", "dh", seat, *cards] if cards:
            return DealHole(_seat(seat), parse_cards(cards, unknown=True))
        case ["d", "db", *cards] if cards:
            return DealBoard(parse_cards(cards, unknown=True))
        case [seat, "sm"]:
            return Muck(_seat(seat))
        case [seat, "sm", "-"]:
            return Show(_seat(seat))
        case [seat, "sm", *cards]:
            return Show(_seat(seat), parse_cards(cards, unknown=True))
    raise InvalidError('this is no PHH action: expected one like "d dh p1 AsKd", "p1 cc" or "p1 cbr 300"')


_read_short = lru_cache(maxsize=2**15)(_read)  # room for every two cards in each seat, and the usual bets


@lru_cache(maxsize=4096)
def write_event(event: Event, scale: int = 1) -> str:
    match event:
        case Act(seat, action) if scale > 1 and action.kind == "raise":
            return f"p{seat + 1} cbr {Decimal(action.to) / scale:f}"
        case Act(seat, action):
            return f"{'# ' * (action.kind == 'face')}p{seat + 1} {action}"
        case DealHole(seat, cards):
            return f"d dh p{seat + 1} {write_cards(cards)}"
        case DealBoard(cards):
            return f"d db {write_cards(cards)}"
        case Show(seat, cards):
            return f"p{seat + 1} sm {write_cards(cards) or '-'}"
        case Forfeit(seat):
            return f"p{seat + 1} f"
        case Muck(seat):
            return f"p{seat + 1} sm"


def _seat(word: str) -> int:
    if not (match := _SEAT.fullmatch(word)):
        raise InvalidError(f"{quoted(word)} is no player: they are p1, p2 and so on")
    return int(match[1]) - 1


def _amount(word: str, scale: int) -> int:
    if not _AMOUNT.fullmatch(word):
        raise InvalidError(f"a bet is a plain number like 300 or 2.50, not {quoted(word)}")
    chips = Decimal(word) * scale
    if scale == 1 and chips != int(chips):
        raise InvalidError(f"a bet is a whole number of chips, not {quoted(word)}")
    return round(chips)
