"""A history in PHH or a site's format, told apart by its content and played through the rules."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sidepot.errors import InvalidError, SidepotError
from sidepot.history.phh import codec
from sidepot.history.phh.actions import ActionError
from sidepot.history.played import Played
from sidepot.history.sites import site_of
from sidepot.history.sites.site import Site
from sidepot.history.text import read_text, require_hand_length
from sidepot.history.transcript.replay import replay

_PHH_FIELD = re.compile(r"""^[^\S\n]*["']?(?:variant|starting_stacks)["']?[^\S\n]*=""", re.MULTILINE | re.IGNORECASE)
_SUMMARY = re.compile(r"^\*\*\* SUMMARY \*\*\*", re.MULTILINE)


class Refused(NamedTuple):
    """A hand that can't be read."""

    place: int  # in its file, from 1
    error: SidepotError
    number: str = ""  # the site's own

    def __str__(self) -> str:
        number = f" (#{self.number})" if self.number else ""
        return f"hand {self.place}{number}{',' if isinstance(self.error, ActionError) else ':'} {self.error}"


def _starts_as_phh(text: str) -> bool:
    field = _PHH_FIELD.search(text)
    return bool(field and not _SUMMARY.search(text, 0, field.start()))


class History:
    """The hands of one file, in PHH or from a site in `SITES`.

    One bad hand doesn't spoil the others; a file with none raises.
    `max_raises` caps a limit game in PHH whose own `_max_raises` is not given.
    """

    def __init__(self, text: str, max_raises: int | None = None) -> None:
        self._text, self._max_raises = text, max_raises
        self._site = None if _starts_as_phh(text) else site_of(text)
        self._site_hands = self._site.split_hands(text) if self._site else []
        if not self._site_hands and "=" not in text:
            raise InvalidError("there is no hand in the file: expected PHH, or a PokerStars history in English")

    @classmethod
    def open(cls, path: Path, max_raises: int | None = None) -> "History":
        return cls(read_text(path), max_raises)

    @property
    def size(self) -> int:
        """How many hands to expect, for showing progress."""
        return len(self._site_hands) or codec.count_hands(self._text)

    def __iter__(self) -> Iterator[Played | Refused]:
        return self._from_site(self._site) if self._site and self._site_hands else self._from_phh()

    def _from_site(self, site: Site) -> Iterator[Played | Refused]:
        for place, text in enumerate(self._site_hands, 1):
            try:
                require_hand_length(text)
                yield replay(site.transcribe(text))
            except SidepotError as error:
                yield Refused(place, error, site.hand_number(text))

    def _from_phh(self) -> Iterator[Played | Refused]:
        for place, record in enumerate(codec.read_hands(self._text, self._max_raises), 1):
            try:
                yield Refused(place, record) if isinstance(record, SidepotError) else record.played()
            except SidepotError as error:
                yield Refused(place, error)
