"""partypoker and bwin: the old client's files, and the anonymous export that has a summary.

A bet that nobody called counts as won.
"""

import re

from sidepot.errors import InvalidError
from sidepot.history.sites.parsing import meanings
from sidepot.history.sites.parsing.amounts import MONEY, currency_of, read_amount, read_tournament
from sidepot.history.sites.parsing.headers import read_game, read_time, require_header, with_stakes
from sidepot.history.sites.parsing.meanings import acts, posts
from sidepot.history.sites.parsing.wording import Said, Wording, lines_of
from sidepot.history.sites.poker888 import STARS
from sidepot.history.sites.site import Site
from sidepot.history.transcript.model import HandHeader, Transcript

_START = re.compile(rf"{STARS}Hand History [Ff]or Game (?P<number>\w{{1,40}}) \*{{5}}")
_STAKES = rf"(?P<small>{MONEY})/(?P<big>{MONEY})"
_EXPORT = re.compile(
    rf"{_STAKES} (?:Tourney )?(?P<game>.+?) Game Table (?P<limit>\(\w+\))(?:.*\(Buyin (?P<buy_in>.*?)\))?"
)
_TOURNAMENT = re.compile(rf"(?P<game>(?:NL|PL|FL) .+?) (?:(?P<buy_in>{MONEY}) Buy-in|Freeroll|Trny:)")
_CASH = re.compile(rf"(?:{_STAKES}|(?P<most>{MONEY})) (?P<game>.+?) - ")
_EVENT = re.compile(r"(?:Trny: ?|Tournament #)([0-9]{1,20})")
_LEVEL = re.compile(rf"Blinds(?:-Antes)?\({_STAKES}")
_STACK = re.compile(r"^Seat [0-9]+: .* \(([^()]*)\) *$", re.MULTILINE)
_SUM = r"[\[(]?AMOUNT[\])]?\.?"


def _small_blind(hand: Transcript, said: Said) -> None:
    """One that is posted late is live."""
    is_late = any(post.kind == "big blind" for post in hand.posts)
    posts("missed blinds" if is_late else "small blind")(hand, said)


def _balance(hand: Transcript, said: Said) -> None:
    """A player's line in the export's summary."""
    if "cards" in said.parts:
        meanings.reveals(hand, said)
    if said.name not in hand.cashed_out:
        if "amount" in said.parts:
            meanings.collects(hand, said)
        hand.net[said.name] = said.chips(hand, "won") - said.chips(hand, "lost")


def _rake(hand: Transcript, said: Said) -> None:
    hand.rake = said.chips(hand)


_WORDING = Wording(
    player={
        r"folds": acts("fold"),
        r"checks": acts("check"),
        rf"calls {_SUM}": acts("call"),
        r"raises MONEY to AMOUNT": acts("raise"),
        rf"(?:bets|raises|is all-In) +{_SUM}": acts("add"),
        rf"posts small blind {_SUM}": _small_blind,
        rf"posts big blind {_SUM}": posts("big blind"),
        rf"posts ante {_SUM}": posts("ante"),
        rf"posts straddle {_SUM}": posts("straddle"),
        rf"posts big blind \+ dead {_SUM}": posts("missed blinds"),
        r"(?:shows|doesn't show) CARDS.*": meanings.reveals,
        r"wins AMOUNT(?: chips)?(?: from the .*|\.)?": meanings.collects,
        r"Cashout Amount is AMOUNT": meanings.cashes_out,
        rf"balance MONEY,(?: bet MONEY, collected AMOUNT,)? (?:net \+(?P<won>{MONEY})|(?:net -|lost )(?P<lost>{MONEY}))"
        r"(?: ?CARDS)?(?: .*)?": _balance,
    },
    other={
        r"Seat CHAIR: NAME \( ?AMOUNT ?\)": meanings.seat,
        r"\*\* Dealing (?:flop|turn|river) \*\*[ :]*CARDS": meanings.board,
        r"Dealt to NAME CARDS": meanings.dealt,
        r"Seat (?P<button>[0-9]{1,2}) is the button": meanings.table,
        r"Table (?P<table>.+?) \([a-z ]+\)(?: -- Seat (?P<button>[0-9]{1,2}) is the button)?": meanings.table,
        r"Total number of players : [0-9]+/(?P<size>[0-9]{1,2})": meanings.table,
        r"Main Pot: .* Rake: AMOUNT": _rake,
    },
)


def transcribe(text: str) -> Transcript:
    start = require_header(_START.match(text))
    lines = lines_of(text[start.end() :])
    header = _read_header(start["number"], lines[0] if lines else "", text)
    hand = _WORDING.read(Transcript(header, rake=None, returned={}, tacit_showdown=True), lines[1:])
    if not hand.collected and not hand.cashed_out:
        raise InvalidError("the hand is cut off before its pot is paid")
    if all(post.kind == "ante" for post in hand.posts):
        raise InvalidError("the lines that post the blinds are missing")
    return hand


def _read_header(number: str, line: str, text: str) -> HandHeader:
    export = _EXPORT.match(line)
    found = export or _TOURNAMENT.match(line) or require_header(_CASH.match(line))
    parts, stack = found.groupdict(""), _STACK.search(text)
    event = _EVENT.search(line if export else text) if "buy_in" in parts else None
    header = HandHeader(
        "partypoker",
        number,
        read_game(f"{parts['game']} {parts.get('limit', '')}".strip()),
        currency=currency_of(stack[1]) if stack and not event else "",
        tournament=read_tournament(event[1], parts["buy_in"]) if event else None,
        played_at=read_time(line),
        anonymous=bool(export),
    )
    if event and (level := export or _LEVEL.search(text)):
        return header._replace(
            small_blind=read_amount(level["small"], False), big_blind=read_amount(level["big"], False)
        )
    return with_stakes(header, parts["small"], parts["big"]) if parts.get("big") else header


PARTYPOKER = Site(_START, transcribe, marks=("hand history for game",))
