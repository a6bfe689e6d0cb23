"""Between the set-up page's fields and an order."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from sidepot.errors import InvalidError
from sidepot.rules import find_game
from sidepot.solver.core.sizes import PLAYERS, STREETS, read_size_table, read_sizes
from sidepot.web.study.solver.orders import Order

WAGERS = ("bets", "raises")
_NUMBERS = {"pot": "the pot", "stack": "the stack", "big_blind": "the big blind", "max_raises": "the cap on raises"}
_WORDS = ("name", "board", "oop", "ip", "game", "target", "lock_oop", "lock_ip")


def fields_of(order: Order) -> dict[str, Any]:
    fields = order.model_dump(exclude_none=True) | {"locks": "\n".join(order.locks), "target": f"{order.target:g}"}
    for wager in WAGERS:
        for (street, player), sizes in read_size_table(getattr(order, wager)).items():
            fields[f"{wager}-{street}-{player}"] = ", ".join(map(str, sizes))
    return fields


def order_in(form: Mapping[str, Any]) -> Order:
    fields: dict[str, Any] = {name: form[name].strip() for name in _WORDS if name in form}
    fields |= {name: form.get(name, "").replace(",", "").strip() or None for name in _NUMBERS}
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
        if name in _NUMBERS and fault["type"].startswith("int_"):
            raise InvalidError(f"{_NUMBERS[name]} must be a whole number") from None
        raise InvalidError(f"{_NUMBERS.get(name, name)}: {fault['msg'].lower()}") from None


def _sizes(text: str) -> str:
    return text.strip() if text.strip().lower() != "none" and read_sizes(text) else "none"
