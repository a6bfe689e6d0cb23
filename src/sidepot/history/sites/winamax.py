"""Winamax. A bet that nobody called stays in the pot, and the pot is given after rake."""

import re

from sidepot.errors import InvalidError
from sidepot.history.sites.parsing import meanings
from sidepot.history.sites.parsing.amounts import MONEY, currency_of, read_amount, read_tournament
from sidepot.history.sites.parsing.headers import read_game, read_time, require_header
from sidepot.history.sites.parsing.meanings import EARLIER_CARDS, acts, posts
from sidepot.history.sites.parsing.wording import CUT_OFF, Said, Wording, lines_of
from sidepot.history.sites.site import Site
from sidepot.history.transcript.model import HandHeader, Transcript

_START = re.compile(r"Winamax Poker - (?P<kind>[^\n]{0,300}?) - HandId: #(?P<number>[0-9-]{1,60})")
_HEADER = re.compile(rf"{_START.pattern} - (?P<game>[^(]+?) \((?:[^()/]+/)?(?P<small>[^()/]+)/(?P<big>[^()/]+)\)")
_BUY_IN = re.compile(r"buyIn: (.*?) level:")
_EVENT = re.compile(r"\(([0-9]{1,20})\)#[0-9]+'")
_ALL_IN = r"(?: and is all-in)?"


def _total(hand: Transcript, said: Said) -> None:
    hand.rake = said.chips(hand, "rake")
    hand.total = said.chips(hand) + hand.rake


_WORDING = Wording(
    player={
        r"folds": acts("fold"),
        r"checks": acts("check"),
        rf"calls AMOUNT{_ALL_IN}": acts("call"),
        rf"(?:bets|raises MONEY to) AMOUNT{_ALL_IN}": acts("raise"),
        rf"posts small blind AMOUNT{_ALL_IN}": posts("small blind"),
        rf"posts big blind AMOUNT{_ALL_IN}": posts("big blind"),
        rf"posts small blind AMOUNT out of position{_ALL_IN}": posts("dead blind"),
        rf"posts big blind AMOUNT out of position{_ALL_IN}": posts("missed blinds"),
        rf"posts ante AMOUNT{_ALL_IN}": posts("ante"),
        rf"posts straddle AMOUNT{_ALL_IN}": posts("straddle"),
        r"shows CARDS(?: \(.*\))?": meanings.reveals,
        r"collected AMOUNT from (?:main |side )?pot(?: \d+)?": meanings.collects,
    },
    other={
        rf"Seat CHAIR: NAME \(AMOUNT(?:, (?P<bounty>{MONEY}) bounty)?\)": meanings.seat,
        rf"\*\*\* (?:FLOP|TURN|RIVER) \*\*\*{EARLIER_CARDS}CARDS": meanings.board,
        r"Dealt to NAME CARDS": meanings.dealt,
        r"Table: '(?P<table>.*)' (?P<size>[0-9]{1,2})-max .*Seat #(?P<button>[0-9]{1,2}) is the button": meanings.table,
        r"[a-z-]{1,20} to Pot ?: total AMOUNT": meanings.gift,
    },
    summary_mark="*** SUMMARY ***",
    summary={rf"Total pot AMOUNT \| (?:No rake|Rake (?P<rake>{MONEY}))": _total},
)


def transcribe(text: str) -> Transcript:
    first, *lines = lines_of(text)
    found = require_header(_HEADER.match(first))
    tournament = None
    if found["kind"].startswith("Tournament"):
        event, buy_in = _EVENT.search(text), _BUY_IN.search(first)
        tournament = read_tournament(
            event[1] if event else found["number"].partition("-")[0], buy_in[1] if buy_in else ""
        )
    currency = "" if tournament else currency_of(found["big"])
    small, big = (read_amount(found[blind], bool(currency)) for blind in ("small", "big"))
    header = HandHeader(
        *("Winamax", found["number"], read_game(found["game"]), small, big),
        currency=currency,
        tournament=tournament,
        played_at=read_time(first[found.end() :]),
    )
    hand = _WORDING.read(Transcript(header, returned={}, tacit_showdown=True), lines)
    if hand.total is None:
        raise InvalidError(CUT_OFF)
    return hand


WINAMAX = Site(_START, transcribe, marks=("winamax poker",))
