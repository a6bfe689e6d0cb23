"""Coming to a table and leaving it. These change the copy that they are given."""

from collections.abc import Iterable
from itertools import count

from sidepot.errors import IllegalError, InvalidError
from sidepot.play.live.blinds import clockwise
from sidepot.play.live.table import LiveTable, Member

LONGEST_NAME = 20
MOST_MEMBERS = 100  # in a table's whole life, with its spectators and its bots
_JOINER = "\u200d"  # it holds an emoji together


def one_line(text: str) -> str:
    """Without line breaks, control characters, or marks that turn the text round."""
    return " ".join("".join(letter if letter.isprintable() or letter == _JOINER else " " for letter in text).split())


def clean_name(name: str) -> str:
    name = one_line(name)
    if not name.strip(_JOINER) or len(name) > LONGEST_NAME:
        raise InvalidError(f"a name has 1 to {LONGEST_NAME} characters")
    return name


def free_name(name: str, taken: Iterable[str]) -> str:
    """A second Ann becomes Ann 2."""
    name, used = clean_name(name), {other.casefold() for other in taken}
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(name for name in names if name.casefold() not in used)


def add_member(table: LiveTable, name: str) -> Member:
    name = free_name(name, ["You", *(member.name for member in table.members)])
    if len(table.members) >= MOST_MEMBERS:
        raise IllegalError(f"{MOST_MEMBERS} have come to this table, which is the most: open another")
    member = Member(len(table.members), name)
    member.time_bank = table.terms.time_bank
    table.members.append(member)
    return member


def free_chairs(table: LiveTable) -> list[int]:
    """Last come those whose cards are still on the table."""
    seated, deal = table.seated, table.deal
    free = [chair for chair in range(table.terms.chairs) if chair not in seated]
    return sorted(free, key=lambda chair: bool(deal and deal.places[chair]))


def bot_to_give_way(table: LiveTable) -> Member | None:
    """At a full table: the bot whom the big blind reaches first, so that whoever takes its seat waits least."""
    seated, big_blind = table.seated, table.positions.big_blind if table.positions else 0
    bots = (seated[chair] for chair in clockwise(seated, big_blind, table.terms.chairs) if seated[chair].bot)
    return None if free_chairs(table) else next(bots, None)


def sit(table: LiveTable, member: Member, chair: int | None, stack: int | None = None) -> None:
    if chair is None and (bot := bot_to_give_way(table)):
        table.say(f"{bot.name} gives its seat to {member.name}.")
        stand(table, bot)
    free = free_chairs(table)
    if not free:
        raise IllegalError("every seat is taken")
    if chair is not None and chair not in free:
        raise IllegalError("that seat is not free")
    member.chair = free[0] if chair is None else chair
    member.sitting_out, member.time_outs = False, 0
    member.owes_blind = table.started and table.game.blinds
    member.posts = bool(member.bot)
    if not member.stack:
        member.stack = stack or table.terms.stack
        member.brought += member.stack
    table.say(f"{member.name} sits down with {member.stack:,}.")


def stand(table: LiveTable, member: Member) -> None:
    """A person's hand is folded when its turn comes. A bot plays its hand out."""
    member.chair, member.plan, member.top_up_to = None, None, 0
    if table.host == member.id:
        others = [other for other in table.members if not other.bot and not other.removed and other is not member]
        heirs = [other for other in others if other.chair is not None or member.removed]
        if heirs:
            make_host(table, min(heirs, key=lambda heir: (heir.chair is None, heir.sitting_out)))


def make_host(table: LiveTable, member: Member) -> None:
    table.host = member.id
    table.say(f"{member.name} is the host now.")
