"""A verdict's numbers and marks as they are shown, so that the pages and the terminal agree with each other."""

from collections.abc import Sequence
from typing import NamedTuple

from sidepot.coach.results import Choice
from sidepot.rules import Action

_DECIMALS = 2  # an error in a small pot can be a sixth of a big blind


class ValueRow(NamedTuple):
    action: Action
    ev_bb: float
    margin: str  # such as "±0.40": two standard errors
    mark: str  # "best", "about equal" or nothing


def big_blinds(amount: float) -> str:
    return f"{amount:z,.{_DECIMALS}f}"


def signed(amount: float) -> str:
    return ("+" if round(amount, _DECIMALS) > 0 else "") + big_blinds(amount).replace("-", "−")


def value_rows(choices: Sequence[Choice], best: Action, error: Action | None = None) -> list[ValueRow]:
    """The value of an `error` is rounded so that it is the best's, less the loss as its headline shows it."""
    values = {choice.action: choice.ev_bb for choice in choices}
    if error and error in values and best in values:
        values[error] = round(values[best], _DECIMALS) - round(values[best] - values[error], _DECIMALS)
    return [
        ValueRow(
            choice.action,
            round(values[choice.action], _DECIMALS),
            f"±{big_blinds(2 * choice.error)}" if choice.error >= 0.025 else "",
            "best" if choice.action == best else "about equal" if choice.top else "",
        )
        for choice in choices
    ]


def percentages(choices: Sequence[Choice]) -> dict[Action, int]:
    """How often sound play takes each action that it ever does. They add up to 100."""
    found, total, given = {}, 0.0, 0
    for choice in choices:
        total += 100 * choice.share
        if percent := round(total) - given:
            found[choice.action], given = percent, round(total)
    return found
