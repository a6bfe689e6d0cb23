"""The evening's sheet. It counts finished hands only, so it always balances."""

from dataclasses import dataclass

from sidepot.play.live.table import LiveTable


@dataclass(frozen=True, slots=True)
class SheetRow:
    member: int
    name: str
    bot: str | None
    seated: bool
    hands: int
    brought: int
    stack: int  # what they have, or left with
    won: int


def sheet(table: LiveTable) -> list[SheetRow]:
    """Everyone who has bought in, the biggest winner first."""
    rows = [
        SheetRow(
            one.id, one.name, one.bot, one.chair is not None, one.hands, one.brought, one.stack, one.stack - one.brought
        )
        for one in table.members
        if one.brought
    ]
    return sorted(rows, key=lambda row: -row.won)
