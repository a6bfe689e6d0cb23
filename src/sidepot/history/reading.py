"""A history in PHH or a site's format, told apart by its content and played through the rules."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from sidepot.errors import InvalidError, SidepotError
from sidepot.history.groups import PHH_GROUP, each_or_error, in_groups
from sidepot.history.phh import codec
from sidepot.history.phh.actions import ActionError
from sidepot.history.phh.record import Record
from sidepot.history.phh.sections import count_hands
from sidepot.history.played import Played
from sidepot.history.sites import first_site, split_hands
from sidepot.history.sites.parsing.unread import why_unread
from sidepot.history.sites.site import Site
from sidepot.history.text import require_hand_length
from sidepot.history.transcript.model import Transcript
from sidepot.history.transcript.replay import replay

_PHH_FIELD = re.compile(r"""^[^\S\n]*["']?(?:variant|starting_stacks)["']?[^\S\n]*=""", re.MULTILINE | re.IGNORECASE)
_SUMMARY = re.compile(r"^\*\*\* SUMMARY \*\*\*", re.MULTILINE)
# No-break spaces, unless they end a letter that was decoded twice.
_PASTED_SPACES = re.compile(r"\xa0(?<![Â-ï\x80-\xbf]\xa0)\xa0*")

_Unread = tuple[Site | None, str]


class Refused(NamedTuple):
    """A hand that can't be read."""

    place: int  # in its file, from 1
    error: SidepotError
    number: str = ""  # the site's own

    def __str__(self) -> str:
        number = f" (#{self.number})" if self.number else ""
        return f"hand {self.place}{number}{',' if isinstance(self.error, ActionError) else ':'} {self.error}"


def _starts_as_phh(text: str) -> bool:
    field = _PHH_FIELD.search(text) if "=" in text else None
    return bool(field and not _SUMMARY.search(text, 0, field.start()))


def _plainly_typed(text: str) -> str:
    """Without the no-break spaces and the long dashes of a web page or a word processor."""
    text = _PASTED_SPACES.sub(lambda spaces: " " * len(spaces[0]), text) if "\xa0" in text else text
    return text.replace(" \N{EN DASH} ", " - ").replace(" \N{EM DASH} ", " - ")


class History:
    """The hands of one file, in PHH or from the sites in `SITES`.

    It takes the text or, so that a long file need not be in memory, a function that gives it in blocks.
    One bad hand doesn't spoil the others; a file with none raises.
    `max_raises` caps a limit game in PHH whose own `_max_raises` is not given.
    """

    def __init__(self, text: str | Callable[[], Iterable[str]], max_raises: int | None = None) -> None:
        head, *more = [text] if isinstance(text, str) else [*islice(text(), 2)] or [""]
        self._blocks: Callable[[], Iterable[str]] = text if more and callable(text) else lambda: [head]
        self._max_raises = max_raises
        self._is_phh = _starts_as_phh(head)
        self._site = None if self._is_phh else first_site(_plainly_typed(head))
        if not (self._is_phh or self._site or why_unread(head)):
            if "=" not in head:
                raise InvalidError("there is no hand in the file: expected PHH, or a poker site's history in English")
            self._is_phh = True  # whose reader says what it lacks

    @property
    def size(self) -> int:
        """About how many hands to expect, for showing progress."""
        if self._is_phh:
            return count_hands(self._blocks())
        site = self._site
        return sum(site.count_hands(block) for block in self._blocks()) if site else 1

    def __iter__(self) -> Iterator[Played | Refused]:
        return self.after(0)

    def after(self, count: int) -> Iterator[Played | Refused]:
        """All but the first `count` hands, which are not played."""
        return self._from_phh(count) if self._is_phh else self._from_sites(count)

    def _from_sites(self, skipped: int) -> Iterator[Played | Refused]:
        place = skipped
        for group in in_groups(islice(split_hands(map(_plainly_typed, self._blocks()), self._site), skipped, None)):
            transcripts = each_or_error(_transcribed, group)
            for (site, text), read in zip(group, each_or_error(replay, transcripts), strict=True):
                place += 1
                yield read if isinstance(read, Played) else Refused(place, read, site.hand_number(text) if site else "")
        if not place:
            raise InvalidError("there is no hand in the file")

    def _from_phh(self, skipped: int) -> Iterator[Played | Refused]:
        place = skipped
        for group in in_groups(islice(codec.read_hands(self._blocks(), self._max_raises), skipped, None), PHH_GROUP):
            for read in each_or_error(Record.played, group):
                place += 1
                yield read if isinstance(read, Played) else Refused(place, read)


def _transcribed(hand: _Unread) -> Transcript:
    site, text = hand
    if site is None:
        raise InvalidError(why_unread(text))
    require_hand_length(text)
    return site.transcribe(text)
