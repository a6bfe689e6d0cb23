"""Hands take each step of reading together, which is a fifth faster than one hand at a time."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from sidepot.errors import SidepotError

Item = TypeVar("Item")
Result = TypeVar("Result")

GROUP = 50
PHH_GROUP = 16  # its hands hold their turns, and larger groups of those are slower


def in_groups(hands: Iterable[Item], size: int = GROUP) -> Iterator[list[Item]]:
    """A fault in the middle of a file spoils none of the hands before it."""
    group: list[Item] = []
    try:
        for hand in hands:
            group.append(hand)
            if len(group) == size:
                yield group
                group = []
    except SidepotError:
        yield group
        raise
    yield group


def each_or_error(step: Callable[[Item], Result], hands: Iterable[Item | SidepotError]) -> list[Result | SidepotError]:
    """A hand that fails this step, or failed an earlier one, goes on as its error."""
    results: list[Result | SidepotError] = []
    for hand in hands:
        try:
            results.append(hand if isinstance(hand, SidepotError) else step(hand))
        except SidepotError as error:
            results.append(error)
    return results
