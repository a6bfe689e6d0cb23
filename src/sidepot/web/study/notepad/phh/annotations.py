"""All that a notepad knows of a hand besides its play, as the user-defined PHH fields of an export."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from sidepot.web.study.notepad.models import Entry
from sidepot.web.study.notepad.rivals import KEY

_BotName = Annotated[str, Meta(pattern=r"\A[\w-]{0,100}\Z")]
_RivalKey = Annotated[str, Meta(pattern=rf"\A{KEY}\Z")]
_Loss = Annotated[float, Meta(ge=0, le=1e15)]


class Annotations(Struct, frozen=True):
    """In a file, each name starts with `_`."""

    note: str = ""
    counted: bool = True
    kept_at: Annotated[datetime, Meta(tz=True)] | None = None  # a hand's own time is to the second, or missing
    bots: tuple[_BotName, ...] = ()  # by seat, and empty for a person
    bot_versions: tuple[int, ...] = ()  # -1 for one that had a memory, which is not exported
    losses: tuple[tuple[str, _Loss], ...] | None = None  # once graded: each leak or mark, and its big blinds
    opponent_notes: tuple[tuple[_RivalKey, str, str], ...] = ()  # each with a key, a name and the text

    @classmethod
    def of(cls, entry: Entry) -> "Annotations":
        lineup, grades = getattr(entry, "lineup", None), getattr(entry, "grades", None)
        seats = list(zip(lineup.bots, lineup.versions, lineup.memories, strict=True)) if lineup else []
        return cls(
            entry.note,
            entry.counted,
            entry.played,
            tuple(bot or "" for bot, _, _ in seats),
            tuple(version if version is not None and memory is None else -1 for _, version, memory in seats),
            tuple(grades.losses()) if grades and not grades.provisional else None,
        )

    @classmethod
    def read(cls, user_fields: Mapping[str, Any]) -> "Annotations":
        """Another program may use the same names otherwise, so a field that can't be read is left out."""
        found: dict[str, Any] = {}
        for name, field in _FIELDS.items():
            if name in user_fields:
                with suppress(msgspec.ValidationError, OverflowError):
                    value = msgspec.convert(user_fields[name], field.type)
                    found[field.name] = value.astimezone(UTC) if isinstance(value, datetime) else value
        return cls(**found)

    def user_fields(self) -> dict[str, Any]:
        written = {
            name: value for name, field in _FIELDS.items() if (value := getattr(self, field.name)) != field.default
        }
        return {name: _in_lists(value) for name, value in written.items()}


_FIELDS = {f"_{field.name}": field for field in msgspec.structs.fields(Annotations)}


def foreign(user_fields: Mapping[str, Any]) -> dict[str, Any]:
    """Those that are no annotation, and stay in the hand's text."""
    return {name: value for name, value in user_fields.items() if name not in _FIELDS}


def _in_lists(value: object) -> object:
    return list(map(_in_lists, value)) if isinstance(value, tuple) else value
