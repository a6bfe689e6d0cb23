"""`apply(table, member, command, now)` gives the next table, or raises the reason why not. It reads no clock, shuffles
no deck and wakes no bot: `house.py` does those, and brings the results here as commands.

A command says what should be so, and not what should change, so one that arrives twice moves no chip twice.
"""

from collections.abc import Sequence
from typing import Protocol

from sidepot.errors import IllegalError, InvalidError
from sidepot.play.live import dealing, host, players, seating
from sidepot.play.live.table import HouseRules, LiveTable, Member
from sidepot.play.stored import StoredDeck
from sidepot.rules import find_game
from sidepot.rules.setup import require_seats


class Command(Protocol):
    """Of one member: see `players.py` and `host.py`."""

    def run(self, table: LiveTable, member: Member) -> None: ...


class HouseCommand(Protocol):
    """Of nobody at the table: see `house.py`."""

    def run(self, table: LiveTable) -> None: ...


def open_table(
    terms: HouseRules, name: str, bots: Sequence[str], deck: StoredDeck, now: float, stacks: Sequence[int] | None = None
) -> LiveTable:
    """The host takes chair 0, and the bots the next. `stacks` are theirs, in that order."""
    require_seats(find_game(terms.game), terms.chairs)
    if stacks is not None and len(stacks) != len(bots) + 1:
        raise InvalidError(f"give {len(bots) + 1} stacks, not {len(stacks)}: yours, then one for each bot")
    table = LiveTable(terms, deck, now=now)
    members = [seating.add_member(table, name), *(host.add_bot(table, bot) for bot in bots)]
    for chair, member in enumerate(members):
        seating.sit(table, member, chair, stacks[chair] if stacks else None)
    table.lines = ()
    return table


def apply(table: LiveTable, member: int, command: Command, now: float) -> LiveTable:
    if table.bulletin and not isinstance(command, players.IN_A_TOURNAMENT):
        raise IllegalError("a tournament's table doesn't take that: ask it of the tournament")
    table = table.next_version(now)
    command.run(table, table.member(member))
    dealing.play_foregone_turns(table)
    return table


def apply_for_house(table: LiveTable, command: HouseCommand, now: float) -> LiveTable:
    table = table.next_version(now)
    command.run(table)
    dealing.play_foregone_turns(table)
    return table


def join(table: LiveTable, name: str, now: float, *, watch: bool = False, portrait: str = "") -> LiveTable:
    """The newcomer is the last of the members."""
    players.require_open(table)
    table = table.next_version(now)
    member = seating.add_member(table, name)
    member.portrait = portrait
    if watch:
        table.say(f"{member.name} is watching.")
    else:
        seating.sit(table, member, None)
    return table
