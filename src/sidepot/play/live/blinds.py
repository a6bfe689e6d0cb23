"""Who is dealt in, and who posts what. The big blind moves on by one player every hand, and nobody dodges it."""

from collections.abc import Collection
from typing import NamedTuple

from sidepot.play.live.deal import Positions
from sidepot.play.live.table import LiveTable


class HandSeating(NamedTuple):
    """All of these are chairs."""

    positions: Positions
    dealt: Collection[int]
    posting: Collection[int] = ()
    missed: Collection[int] = ()  # a blind passes them by


def next_lineup(table: LiveTable) -> HandSeating:
    """For a table that has players."""
    ready, last, size = table.ready, table.positions, table.terms.chairs
    if last is None:
        order = clockwise(ready, min(ready), size)
        return HandSeating(in_a_row(ready, order[0] if len(ready) == 2 else order[1], size), ready)

    big_blind = clockwise(ready, last.big_blind, size)[0]
    if not table.game.blinds:
        return HandSeating(in_a_row(ready, big_blind, size), ready)

    passed = [last.big_blind, *_between(last.big_blind, big_blind, size)]
    paid_up = {chair for chair, member in ready.items() if not member.owes_blind}
    if len(paid_up) < 2:  # there is no game to wait for, so it starts afresh
        return HandSeating(in_a_row(ready, big_blind, size), ready, missed=set(passed) - set(ready))

    # Nobody comes in on the button or the small blind.
    barred = {*_between(last.small_blind, last.big_blind, size), last.small_blind, last.big_blind, big_blind}
    posting = {chair for chair, member in ready.items() if member.owes_blind and member.posts} - barred
    dealt = paid_up | posting | {big_blind}
    return HandSeating(moved_on(last, dealt, big_blind, size), dealt, posting, set(passed) - dealt)


def has_next_big_blind(table: LiveTable, chair: int) -> bool:
    last = table.positions
    return last is not None and chair in clockwise(table.ready, last.big_blind, table.terms.chairs)[:1]


def moved_on(last: Positions, dealt: Collection[int], big_blind: int, size: int) -> Positions:
    """The small blind is where the big one was, even if that chair is empty."""
    if len(dealt) == 2:
        return in_a_row(dealt, big_blind, size)
    button = clockwise(set(dealt) - {last.big_blind}, last.big_blind, size)[-1]
    return Positions(button, last.big_blind, big_blind)


def straddler(table: LiveTable, lineup: HandSeating) -> int | None:
    """The chair after the big blind, where its player wants to and can."""
    stakes = table.terms.stakes
    if len(lineup.dealt) < 3 or not allows_straddles(table):
        return None
    chair = clockwise(lineup.dealt, lineup.positions.big_blind, table.terms.chairs)[0]
    member = table.seated[chair]
    affords = member.stack > 2 * stakes.big_blind + stakes.ante
    return chair if member.straddles and affords and chair not in lineup.posting else None


def allows_straddles(table: LiveTable) -> bool:
    return table.game.blinds and not table.game.structure.limited


def in_a_row(chairs: Collection[int], big_blind: int, size: int) -> Positions:
    """Heads-up the button posts the small blind."""
    others = clockwise(chairs, big_blind, size)[:-1]
    return Positions(others[-2] if len(others) > 1 else others[-1], others[-1], big_blind)


def clockwise(chairs: Collection[int], start: int, size: int) -> list[int]:
    """From the chair after `start`, which comes last."""
    return sorted(chairs, key=lambda chair: (chair - start - 1) % size)


def _between(start: int, end: int, size: int) -> list[int]:
    return [(start + step) % size for step in range(1, (end - start) % size)]
