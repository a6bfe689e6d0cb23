"""888poker and its skins. A raise gives what it adds, and neither the pot nor the rake is stated."""

import re

from sidepot.errors import InvalidError
from sidepot.history.phh.amounts import SOME_CURRENCY
from sidepot.history.sites.parsing import meanings
from sidepot.history.sites.parsing.amounts import MONEY, currency_of, read_amount, read_tournament
from sidepot.history.sites.parsing.headers import read_game, read_time, require_header
from sidepot.history.sites.parsing.meanings import acts, posts
from sidepot.history.sites.parsing.wording import CUT_OFF, Said, Wording, lines_of
from sidepot.history.sites.site import Site
from sidepot.history.transcript.model import ActionLine, HandHeader, Transcript

STARS = r"(?:#Game No : \w{1,40}\s{1,9}\*|\*)\*{4} "  # how a hand starts, here and at partypoker
_START = re.compile(rf"{STARS}(?:[\w.]{{1,30}} ){{1,4}}Hand History for Game (?P<number>[0-9]{{1,30}}) \*{{5}}")
_STAKES = re.compile(rf"(?P<small>{MONEY})/(?P<big>{MONEY}) Blinds (?P<game>.+?)(?: Jackpot table)? - \*\*\*")
_EVENT = re.compile(r"^Tournament #([0-9]{1,20}) (.*?) - Table", re.MULTILINE)


def _mucks(hand: Transcript, said: Said) -> None:
    hand.actions.append(ActionLine(said.line, said.name, "muck"))
    meanings.reveals(hand, said)


_WORDING = Wording(
    player={
        r"folds": acts("fold"),
        r"checks": acts("check"),
        r"calls \[AMOUNT\]": acts("call"),
        r"(?:bets|raises) \[AMOUNT\]": acts("add"),
        r"posts small blind \[AMOUNT\]": posts("small blind"),
        r"posts big blind \[AMOUNT\]": posts("big blind"),
        r"posts ante \[AMOUNT\]": posts("ante"),
        r"posts straddle \[AMOUNT\]": posts("straddle"),
        rf"posts dead blind \[AMOUNT \+ (?P<more>{MONEY})\]": posts("missed blinds"),
        r"shows CARDS": meanings.reveals,
        r"mucks CARDS": _mucks,
        r"collected \[ ?AMOUNT ?\]": meanings.collects,
    },
    other={
        r"Seat CHAIR: NAME \( ?AMOUNT ?\)": meanings.seat,
        r"\*\* Dealing (?:flop|turn|river) \*\* CARDS": meanings.board,
        r"Dealt to NAME CARDS": meanings.dealt,
        r"Seat (?P<button>[0-9]{1,2}) is the button": meanings.table,
        r"(?:Tournament .* - )?Table (?P<table>.+?)(?: (?P<size>[0-9]{1,2}) Max)? \([a-z ]+\)": meanings.table,
    },
)


def transcribe(text: str) -> Transcript:
    start = require_header(_START.match(text))
    lines = lines_of(text[start.end() :])
    stakes, event = require_header(_STAKES.match(lines[0] if lines else "")), _EVENT.search(text)
    # Tournament chips have a dollar sign, and play money has cents.
    currency = "" if event else currency_of(stakes["big"]) or SOME_CURRENCY
    small, big = (read_amount(stakes[blind], bool(currency)) for blind in ("small", "big"))
    header = HandHeader(
        *("888poker", start["number"], read_game(stakes["game"]), small, big),
        currency=currency,
        tournament=read_tournament(event[1], event[2]) if event else None,
        played_at=read_time(lines[0]),
    )
    hand = _WORDING.read(Transcript(header, rake=None, tacit_showdown=True), lines[1:])
    if not hand.collected:
        raise InvalidError(CUT_OFF)
    return hand


POKER_888 = Site(_START, transcribe, marks=("hand history for game",))
