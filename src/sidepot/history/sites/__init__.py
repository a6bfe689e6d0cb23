"""Readers for poker sites' own hand histories. To add one, write a `Site` and list it in `SITES`."""

from sidepot.history.sites.pokerstars import POKERSTARS
from sidepot.history.sites.site import Site

SITES: list[Site] = [POKERSTARS]


def site_of(text: str) -> Site:
    """The first whose header is in the text. With no header, PokerStars' reader says what is wrong with each hand."""
    return next((site for site in SITES if site.header.search(text)), POKERSTARS)
