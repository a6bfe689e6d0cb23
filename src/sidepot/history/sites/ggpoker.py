"""GGPoker, as PokerCraft exports it: PokerStars' lines under another heading."""

import re

from sidepot.history.sites.parsing.amounts import currency_of, read_tournament
from sidepot.history.sites.parsing.headers import read_game, read_time, require_header, with_stakes
from sidepot.history.sites.parsing.wording import lines_of
from sidepot.history.sites.pokerstars.body import read_body
from sidepot.history.sites.site import Site
from sidepot.history.transcript.model import HandHeader, Transcript

_START = re.compile(r"Poker Hand #(?P<number>[A-Z]{1,4}[0-9]{1,26}):")
_GAME = r"(?:Hold'em|Omaha|PLO|NLO|Short ?Deck|AoF)"
_STAKES = r"\((?P<small>[^\s()/]+)(?:/(?P<big>[^\s()/]+))?(?:\(\S+\))?\)"  # and perhaps the ante
_CASH = re.compile(rf"{_START.pattern} +(?P<game>[^()]+?(?: \([A-Z]+\))?) +{_STAKES}")
_TOURNAMENT = re.compile(
    rf"{_START.pattern} +Tournament #(?P<event>\w+), (?P<title>.*)(?P<game>\b{_GAME}.*?) - Level ?\d+ ?{_STAKES}"
)
_BUY_IN = re.compile(r"[$€£¥][\d,]+(?:\.\d\d?)?(?![\d.,]*(?:[KM]\b| ?(?:GTD|Gtd)))")


def transcribe(text: str) -> Transcript:
    first, *lines = lines_of(text)
    event = _TOURNAMENT.match(first)
    found = event or require_header(_CASH.match(first))
    # Only a tournament's name tells its price.
    prices = _BUY_IN.findall(event["title"]) if event else []
    header = HandHeader(
        "GGPoker",
        found["number"],
        read_game(found["game"]),
        currency="" if event else currency_of(found["small"]),
        tournament=read_tournament(event["event"], prices[0] if len(prices) == 1 else "") if event else None,
        played_at=read_time(first[found.end() :]),
        anonymous=True,
    )
    hand = read_body(lines, with_stakes(header, found["small"], found["big"]) if found["big"] else header)
    hand.tacit_showdown = True
    return hand


GGPOKER = Site(_START, transcribe, marks=("poker hand #",))
