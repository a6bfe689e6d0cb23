"""From an address or the form under "More" to a table and a hand. `links.py` goes the other way."""

import re
from typing import Any

from django.http import QueryDict

from sidepot.cards.card import parse_cards, require_distinct
from sidepot.cards.grid import CELL_NAMES
from sidepot.errors import InvalidError, SidepotError, quoted
from sidepot.rules import GAMES
from sidepot.rules.positions import seat_positions
from sidepot.solver.preflop.table import MAX_SEATS, PreflopTable
from sidepot.solver.typed_lists import read_list
from sidepot.web.study.charts import limits
from sidepot.web.study.charts.links import table_fields

_NUMBERS = {
    "stack": "a stack",
    "ante": "the ante",
    "big_blind_ante": "the big-blind ante",
    "straddle": "a straddle",
    "rake": "the rake",
    "rake_cap": "the rake's cap",
}
_NUMBER = re.compile(r"[0-9]{1,15}(\.[0-9]{0,20})?|\.[0-9]{1,20}")
_SQUARES = {name.lower(): name for name in CELL_NAMES}


def table_in(fields: QueryDict) -> PreflopTable:
    """Stacks come as one list, or as a field for each seat, of which an empty one has `stack`."""
    given: dict[str, Any] = {
        name: _number(text, words) for name, words in _NUMBERS.items() if (text := _text(fields, name))
    }
    given |= {name: text for name in ("game", "sizes") if (text := _text(fields, name))}
    if seats := _text(fields, "seats"):
        given["seats"] = int(seats) if seats.isascii() and seats.isdecimal() else seats
    if any(stacks := [part.strip() for part in _text(fields, "stacks", every=True).split(",")]):
        usual = given.pop("stack", None)
        given["stacks"] = [usual if usual and not part else _number(part, "a stack") for part in stacks]
    if payouts := _text(fields, "payouts"):
        given["payouts"] = read_list(payouts, "the prizes")
    return PreflopTable.of(**given)


def square_in(fields: QueryDict) -> str:
    """The name of the hand's square, if the address has a hand."""
    if not (text := _text(fields, "hand")) or text.lower() in _SQUARES:
        return _SQUARES.get(text.lower(), "")
    try:
        require_distinct(cards := parse_cards(text))
        high, low = map(str, sorted(cards, key=lambda card: -card.rank))
    except (SidepotError, ValueError):
        raise InvalidError(f"a hand is written like AKs, 99 or AhKd, not {quoted(text)}") from None
    return high[0] + low[0] + ("" if high[0] == low[0] else "s" if high[1] == low[1] else "o")


def line_in(fields: QueryDict) -> str:
    """With the size that was typed, as its last action."""
    line = fields.get("line", "")
    return f"{line},raise {_number(size, 'a raise'):f}" if (size := _text(fields, "raise")) else line


def context_of(table: PreflopTable, typed: QueryDict | None = None) -> dict[str, Any]:
    """For the form under "More". What was `typed` and refused is shown again."""
    fields = table_fields(table)
    stacks = fields["stacks"].split(",")
    if typed is not None:
        fields = {name: typed.get(name, "") for name in fields}
        stacks = ",".join(typed.getlist("stacks")).split(",")
    seat_counts = [str(count) for count in range(2, MAX_SEATS + 1)]
    if fields["seats"] not in seat_counts:
        fields["seats"] = str(len(table.stacks))
    boxes = {}
    for count in seat_counts:
        positions = seat_positions(PreflopTable.of(seats=int(count)).terms().setup)
        own = stacks if count == fields["seats"] else []
        boxes[count] = list(zip(positions, own + [""] * MAX_SEATS, strict=False))
    games = [game for game in GAMES.values() if game.hole_cards == 2]
    return {"fields": fields, "boxes": boxes, "games": games, "longest": limits.LONGEST_FIELD}


def _text(fields: QueryDict, name: str, *, every: bool = False) -> str:
    text = ",".join(fields.getlist(name)) if every else fields.get(name, "")
    if len(text) > limits.LONGEST_FIELD:
        raise InvalidError(f"{quoted(name)} can have {limits.LONGEST_FIELD} characters at most")
    return text.strip()


def _number(text: str, name: str) -> float:
    if not _NUMBER.fullmatch(bare := text.lower().removesuffix("bb").strip("$€£% ")):
        raise InvalidError(f"{name} is a number, like 2.5, not {quoted(text)}")
    return round(float(bare), 6)  # as an address has it
