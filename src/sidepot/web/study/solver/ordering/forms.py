"""Between the set-up page's fields and an order."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any
from uuid import UUID

from django.http import Http404
from pydantic import ValidationError

from sidepot.bots.registry import lockable_bots
from sidepot.errors import InvalidError
from sidepot.history.phh.amounts import CENTS
from sidepot.rules import GAMES, find_game
from sidepot.solver.core.sizes import PLAYERS, STREETS, read_size_table, read_sizes
from sidepot.web.study.solver.ordering import limits
from sidepot.web.study.solver.ordering.orders import Order

WAGERS = ("bets", "raises")
_TARGETS = ("2", "1", "0.5", "0.25", "0.1")
_NUMBERS = {
    "pot": "the pot",
    "stack": "the stack",
    "big_blind": "the big blind",
    "max_raises": "the cap on raises",
    "rake": "the rake",
    "rake_cap": "the rake's cap",
}
_AMOUNTS = ("pot", "stack", "big_blind", "rake_cap")  # typed as money, where the order has a currency
_WORDS = ("name", "board", "oop", "ip", "game", "target", "lock_oop", "lock_ip", "currency")
_NUMBER = re.compile(r"([0-9]{1,3}(,[0-9]{3}){1,9}|[0-9]{1,30}|(?=\.[0-9]))(\.[0-9]{0,30})?")  # commas mark thousands


def fields_of(order: Order) -> dict[str, Any]:
    fields = order.model_dump(exclude_none=True) | {"locks": "\n".join(order.locks), "target": f"{order.target:g}"}
    fields["rake"] = f"{order.rake:.15g}" if order.rake else ""
    for name in fields.keys() & _AMOUNTS:
        chips = getattr(order, name)
        fields[name] = f"{chips / CENTS:.2f}" if order.currency else f"{chips:.15g}"
    for wager in WAGERS:
        for (street, player), sizes in read_size_table(getattr(order, wager)).items():
            fields[f"{wager}-{street}-{player}"] = ", ".join(map(str, sizes))
    return fields


def context_of(fields: Mapping[str, Any]) -> dict[str, Any]:
    """What the page's template needs to show these fields."""
    names = {street: [f"{wager}-{street}-{side}" for side in PLAYERS for wager in WAGERS] for street in STREETS}
    return {
        "fields": fields,
        "sizes": {street: [(name, fields.get(name, "")) for name in own] for street, own in names.items()},
        "games": [game for game in GAMES.values() if game.hole_cards == 2],
        "bots": lockable_bots(),
        "targets": dict.fromkeys([*_TARGETS, fields.get("target", "0.5")]),
        "limits": limits,
    }


def order_in(form: Mapping[str, Any]) -> Order:
    fields: dict[str, Any] = {name: form[name].strip() for name in _WORDS if name in form}
    money = bool(fields.get("currency"))
    fields |= {name: _number(name, text, money) for name in _NUMBERS if (text := form.get(name, "").strip())}
    fields["locks"] = [line for line in form.get("locks", "").splitlines() if line.strip()]
    fixed = find_game(fields.get("game", "nlhe")).structure.fixed_sizes
    for wager in WAGERS:
        parts = [
            f"{player} {street}={_sizes(form.get(f'{wager}-{street}-{player}', ''))}"
            for street in STREETS
            for player in PLAYERS
        ]
        fields[wager] = "100" if fixed else "; ".join(parts)  # there any size stands for the only one
    try:
        return Order.model_validate(fields, strict=False)
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        if name in _NUMBERS and fault["type"] == "missing":
            raise InvalidError(f"give {_NUMBERS[name]}") from None
        raise InvalidError(f"{_NUMBERS.get(name, name)}: {fault['msg'].lower()}") from None


def uuid_in(text: str) -> UUID:
    """Of the solve or report that a form starts from."""
    try:
        return UUID(text)
    except ValueError:
        raise Http404 from None


def _number(name: str, text: str, money: bool) -> float:
    """An amount comes back in chips."""
    in_cents, whole = money and name in _AMOUNTS, name not in ("rake", "rake_cap")
    bare = text.rstrip("% ") if name == "rake" else text.strip("$€£ ") if in_cents else text
    if _NUMBER.fullmatch(bare):
        number = Fraction(bare.replace(",", "")) * (CENTS if in_cents else 1)
        if number.denominator == 1 or not whole:
            return int(number) if whole else float(number)
    kind = "an amount, like 12.50" if in_cents else "a whole number" if whole else "a number, like 2.5"
    raise InvalidError(f"{_NUMBERS[name]} must be {kind}")


def _sizes(text: str) -> str:
    return text.strip() if text.strip().lower() != "none" and read_sizes(text) else "none"
