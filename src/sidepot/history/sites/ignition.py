"""Ignition, Bovada and Bodog. Players go by their positions, and everyone's cards are given."""

import re

from sidepot.errors import InvalidError
from sidepot.history.sites.parsing import meanings
from sidepot.history.sites.parsing.amounts import currency_of, read_amount, read_tournament
from sidepot.history.sites.parsing.headers import read_game, read_time, require_header
from sidepot.history.sites.parsing.meanings import EARLIER_CARDS, acts, posts
from sidepot.history.sites.parsing.wording import CUT_OFF, Said, Wording, lines_of
from sidepot.history.sites.site import Site
from sidepot.history.transcript.model import ActionLine, HandHeader, Transcript

HERO = "Hero"

_START = re.compile(r"(?P<site>Ignition|Bovada|Bodog)(?:\.[a-z]{2,3}| UK| Canada)? Hand #C?(?P<number>[0-9]{1,30})")
_TABLE = r"(?:TBL#|Zone Poker ID#)(?P<table>[0-9]+)"
_CASH = re.compile(rf"{_START.pattern}:? +{_TABLE} (?P<game>.+?)(?: \[.*\])? - ")
_TOURNAMENT = re.compile(
    rf"{_START.pattern}: (?P<game>.+?) Tournament #(?P<event>[0-9]+) {_TABLE}"
    r".*Level [0-9]+ \((?P<small>\S+)/(?P<big>\S+)\)"
)
_ME = re.compile(r"(?:Dealer|Small Blind|Big Blind|UTG(?:\+[0-9])?) +\[ME\]")
_STACK = re.compile(r"\((\S{1,50}) in chips\)")


def _seat(hand: Transcript, said: Said) -> None:
    """The seats are listed clockwise. In a tournament their numbers are the entrants'."""
    hand.seat(len(hand.chairs) + 1, said.name, said.chips(hand))


def _button(hand: Transcript, said: Said) -> None:
    hand.button = next(chair for chair, name in hand.chairs.items() if name == said.name)


def _shows(hand: Transcript, said: Said) -> None:
    """The line has the best five cards, and not the player's own."""
    hand.actions.append(ActionLine(said.line, said.name, "show", cards=hand.dealt.get(said.name, ())))


def _total(hand: Transcript, said: Said) -> None:
    hand.total = said.chips(hand)


_WORDING = Wording(
    gap=" : ",
    player={
        r"Card dealt to a spot CARDS": meanings.dealt,
        r"Folds?(?: ?\(.*\)| & shows.*)?": acts("fold"),
        r"Checks?(?: ?\(.*\))?": acts("check"),
        r"Calls?(?: ?\(.*\))? AMOUNT": acts("call"),
        r"(?:Raises?|All-in ?\(raise.*\))(?: ?\(.*\))? MONEY to AMOUNT": acts("raise"),
        r"(?:Bets?|Raises?|All-in)(?: ?\(.*\))? AMOUNT": acts("add"),
        r"(?:Ante/)?Small blind AMOUNT": posts("small blind"),
        r"Big blind(?:/Bring in)? AMOUNT": posts("big blind"),
        r"Ante chip AMOUNT": posts("ante"),
        r"Posts (?:dead )?chip AMOUNT": posts("missed blinds"),
        r"Set dealer.*": _button,
        r"Showdown.*": _shows,
        r"Mucks .*": acts("muck"),
        r"Return uncalled portion of bet AMOUNT": meanings.returned,
        r"Hand result(?:-Side pot)? AMOUNT": meanings.collects,
        r"BOUNTY PRIZE \[AMOUNT\]": meanings.wins_bounty,
    },
    other={
        r"Seat CHAIR: NAME \(AMOUNT in chips\)": _seat,
        rf"\*\*\* (?:FLOP|TURN|RIVER) \*\*\*{EARLIER_CARDS}CARDS": meanings.board,
    },
    summary_mark="*** SUMMARY ***",
    summary={r"Total Pot ?\(AMOUNT\)": _total},
)


def transcribe(text: str) -> Transcript:
    first, *lines = lines_of(_ME.sub(HERO, text))
    event = _TOURNAMENT.match(first)
    found, stack = event or require_header(_CASH.match(first)), _STACK.search(text)
    game = found["game"].replace("ZonePoker", "")
    if event:  # which names no limit
        game += " Pot Limit" if "OMAHA" in game else " No Limit"
    header = HandHeader(
        found["site"],
        found["number"],
        read_game(game),
        small_blind=read_amount(event["small"], False) if event else 0,
        big_blind=read_amount(event["big"], False) if event else 0,
        currency=currency_of(stack[1]) if stack and not event else "",
        tournament=read_tournament(event["event"]) if event else None,
        played_at=read_time(first),
        anonymous=True,
    )
    hand = Transcript(header, found["table"], hero=HERO, rake=None, returned={}, tacit_showdown=True)
    if _WORDING.read(hand, lines).total is None:
        raise InvalidError(CUT_OFF)
    return hand


IGNITION = Site(_START, transcribe, marks=("ignition", "bovada", "bodog"))
