"""A verdict's numbers and marks as they are shown, so that the pages and the terminal agree with each other."""

from collections.abc import Sequence
from typing import NamedTuple

from sidepot.coach.results import Choice
from sidepot.rules import Action

_DECIMALS = 2  # an error in a small pot can be a sixth of a big blind


class ValueRow(NamedTuple):
    action: Action
    ev_bb: float  # rounded so that it is the best's, less the loss as that is shown
    margin: str  # such as "±0.40": two standard errors
    mark: str  # "best", "about equal" or nothing


def big_blinds(amount: float) -> str:
    return f"{amount:z,.{_DECIMALS}f}"


def signed(amount: float) -> str:
    return ("+" if round(amount, _DECIMALS) > 0 else "") + big_blinds(amount).replace("-", "−")


def value_rows(choices: Sequence[Choice], best: Action) -> list[ValueRow]:
    most = next((choice.ev_bb for choice in choices if choice.action == best), 0.0)
    return [
        ValueRow(
            choice.action,
            round(round(most, _DECIMALS) - round(most - choice.ev_bb, _DECIMALS), _DECIMALS),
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
