"""Readers for poker sites' own hand histories. To add one, write a `Site` and list it in `SITES`."""

import re
from collections.abc import Iterable, Iterator

from sidepot.history.sites import acpc, ggpoker, ignition, ipoker, ohh, partypoker, poker888, pokernow, winamax, wpn
from sidepot.history.sites.parsing.cutting import cut
from sidepot.history.sites.parsing.unread import why_unread, with_strays
from sidepot.history.sites.pokerstars import POKERSTARS
from sidepot.history.sites.site import Site

SITES: list[Site] = [
    POKERSTARS,
    ggpoker.GGPOKER,
    winamax.WINAMAX,
    poker888.POKER_888,
    partypoker.PARTYPOKER,
    wpn.WPN,
    wpn.OLD_WPN,
    ignition.IGNITION,
    ipoker.IPOKER,
    pokernow.POKER_NOW,
    ohh.OPEN_HAND_HISTORY,
    acpc.ACPC,
]

_TOP = 2000  # characters, which is more than any header has
_CHAT = re.compile(r' said, ".*" *$')


def first_site(text: str) -> Site | None:
    """The one whose header comes first. As a rule that is at the top, and the rest need not be searched."""
    starts = _first_headers(text[: 2 * _TOP])
    if min(starts.values(), default=_TOP) >= _TOP:
        starts = _first_headers(text)
    return min(starts, key=starts.__getitem__, default=None)


def _first_headers(text: str) -> dict[Site, int]:
    return {site: header.start() for site in _sites_in(text, SITES) if (header := site.header.search(text))}


def split_hands(blocks: Iterable[str], first: Site | None) -> Iterator[tuple[Site | None, str]]:
    """Each hand's text, with its site or None. Sites that need no splitting of their own may share a file."""
    if first and first.split_hands:
        yield from ((first, text) for text in first.split_hands(blocks))
        return
    for piece in cut(blocks, _starts):
        if site := next((site for site in SITES if not site.split_hands and site.header.match(piece)), None):
            hand, *strays = with_strays(piece)
            yield site, hand
            yield from ((None, stray) for stray in strays)
        elif why_unread(piece):
            yield None, piece


def _sites_in(text: str, sites: list[Site]) -> list[Site]:
    lower = text.lower()
    return [site for site in sites if any(mark in lower for mark in site.marks)]


def _starts(text: str) -> list[int]:
    """A header may start in the middle of a line, where the hand before was cut off or files were joined."""
    sharing = [site for site in SITES if not site.split_hands]
    headers = (header for site in _sites_in(text, sharing) for header in site.header.finditer(text))
    return [header.start() for header in headers if not _is_chat(text, header.start())]


def _is_chat(text: str, place: int) -> bool:
    if not place or text[place - 1] == "\n":
        return False
    before = text[max(place - 300, 0) : place].rpartition("\n")[2]
    return ' said, "' in before and bool(_CHAT.search(before + text[place : place + 300].partition("\n")[0]))
