"""PokerStars hand histories, from text into transcripts and back."""

from sidepot.history.sites.parsing.wording import lines_of
from sidepot.history.sites.pokerstars.body import read_body
from sidepot.history.sites.pokerstars.header import START, read_header
from sidepot.history.sites.site import Site
from sidepot.history.transcript.model import Transcript


def transcribe(text: str) -> Transcript:
    first, *lines = lines_of(text)
    return read_body(lines, read_header(first))


POKERSTARS = Site(START, transcribe, marks=("pokerstars ",))
