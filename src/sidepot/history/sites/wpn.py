"""The Winning Poker Network, such as Americas Cardroom: today's format, and that of before 2019."""

import re

from sidepot.errors import InvalidError
from sidepot.history.sites.parsing import meanings
from sidepot.history.sites.parsing.amounts import MONEY, currency_of, read_amount, read_tournament
from sidepot.history.sites.parsing.headers import read_game, read_time, require_header, with_stakes
from sidepot.history.sites.parsing.meanings import EARLIER_CARDS, RUN, acts, posts, read_cards
from sidepot.history.sites.parsing.wording import CUT_OFF, Said, Wording, lines_of
from sidepot.history.sites.site import Site
from sidepot.history.transcript.model import HandHeader, Transcript

_START = re.compile(r"(?:Game Hand|Hand) #(?P<number>[0-9]{1,30}) - (?=[^\n]{0,200}Limit\))")
_HEADER = re.compile(
    rf"{_START.pattern}(?:(?P<title>.*?)Tournament #(?P<event>[0-9]+) - )?(?P<game>.+?\)) - "
    rf"(?:Level [0-9]+ \()?(?P<small>{MONEY})/(?P<big>{MONEY})"
)
_OLD_START = re.compile(r"Game started at: [^\n]{0,40}\n\s*Game ID: (?P<number>[0-9]{1,30})")
_OLD_HEADER = re.compile(
    rf"Game ID: (?P<number>[0-9]+) (?P<small>{MONEY})/(?P<big>[0-9.,]+) (?P<table>.*) \((?P<game>[^()]+)\)(?P<more>.*)"
)
_OLD_EVENT = re.compile(r", Table [0-9]+$")
_JACKPOT_TABLE = re.compile(r"\b(?:JP|Beast)\b")
_LARGEST_DROP = 25  # cents
_OLD_BIG_BLIND = re.compile(rf" has big blind \(({MONEY})\)")
_ALL_IN = r"(?: and is all-in)?"
_BOARD = rf"\*\*\* (?:{RUN} )?(?:FLOP|TURN|RIVER) \*\*\*:?{EARLIER_CARDS}CARDS"
_RETURNED = r"Uncalled bet \(AMOUNT\) returned to NAME"
_FEES = rf"(?:[ |.]+Rake:? (?P<rake>{MONEY}))?(?:[ |.]+JP fee:? (?P<drops>{MONEY}))?\.?"


def _total(hand: Transcript, said: Said) -> None:
    """The pot is given after rake."""
    hand.drops = said.chips(hand, "drops")
    hand.rake = said.chips(hand, "rake") + hand.drops
    hand.total = said.chips(hand) + hand.rake


def _won(hand: Transcript, said: Said) -> None:
    """Only the summary tells of a pot that nobody contested."""
    if name := hand.chairs.get(int(said.parts["chair"])):
        hand.collected[name] = said.chips(hand)


def _card(hand: Transcript, said: Said) -> None:
    hand.dealt[said.name] = hand.dealt.get(said.name, ()) + read_cards(said.parts["cards"])


def _result(hand: Transcript, said: Said) -> None:
    if said.name not in hand.stacks:  # a player who has left has a line with no name
        return
    if "cards" in said.parts:
        meanings.reveals(hand, said)
    meanings.collects(hand, said)
    hand.net[said.name] = said.chips(hand) - said.chips(hand, "bets")


_WORDING = Wording(
    player={
        r"folds": acts("fold"),
        r"checks": acts("check"),
        rf"calls AMOUNT{_ALL_IN}": acts("call"),
        rf"(?:bets|raises MONEY to) AMOUNT{_ALL_IN}": acts("raise"),
        rf"posts the small blind AMOUNT{_ALL_IN}": posts("small blind"),
        rf"posts the big blind AMOUNT{_ALL_IN}": posts("big blind"),
        rf"posts ante AMOUNT{_ALL_IN}": posts("ante"),
        rf"(?:posts (?:the )?)?straddles? AMOUNT{_ALL_IN}": posts("straddle"),
        rf"posts (?:dead )?AMOUNT{_ALL_IN}": posts("missed blinds"),
        r"shows CARDS.*": meanings.reveals,
    },
    other={
        r"Seat CHAIR: NAME \(AMOUNT\)(?: is sitting out)?": meanings.seat,
        _BOARD: meanings.board,
        r"Dealt to NAME CARDS": meanings.dealt,
        _RETURNED: meanings.returned,
        r"(?:Table )?'?(?P<table>.+?)'? (?P<size>[0-9]{1,2})-max "
        r"Seat #(?P<button>[0-9]{1,2}) is the button": meanings.table,
    },
    summary_mark="*** SUMMARY ***",
    summary={rf"Total pot AMOUNT{_FEES}": _total, r"Seat CHAIR: .* and won AMOUNT(?: with .*)?": _won},
)
_OLD_WORDING = Wording(
    player={
        r"received card: CARDS": _card,
        r"folds": acts("fold"),
        r"checks": acts("check"),
        r"(?:calls|bets|raises|allin|caps) \(AMOUNT\)": acts("add"),
        r"has small blind \(AMOUNT\)": posts("small blind"),
        r"has big blind \(AMOUNT\)": posts("big blind"),
        r"ante \(AMOUNT\)": posts("ante"),
        r"straddle \(AMOUNT\)": posts("straddle"),
        r"posts \(AMOUNT\) as a dead bet": posts("dead blind"),
        r"posts \(AMOUNT\)": posts("missed blinds"),
    },
    other={
        r"Seat CHAIR: NAME \(AMOUNT\)\.": meanings.seat,
        _BOARD: meanings.board,
        _RETURNED: meanings.returned,
        r"Seat (?P<button>[0-9]{1,2}) is the button": meanings.table,
    },
    summary_mark="------ Summary ------",
    summary={
        rf"Pot: AMOUNT{_FEES}": _total,
        r"(?P<name>.+?) (?:shows: [^\[]*CARDS|mucks \(does not show.*\)|does not show cards)\. ?"
        rf"Bets: (?P<bets>{MONEY})\. Collects: AMOUNT\. (?:Wins|Loses): MONEY\.": _result,
    },
)


def transcribe(text: str) -> Transcript:
    first, *lines = lines_of(text)
    found = require_header(_HEADER.match(first))
    header = HandHeader(
        "WPN",
        found["number"],
        read_game(found["game"]),
        currency="" if found["event"] else currency_of(found["big"]),
        tournament=read_tournament(found["event"]) if found["event"] else None,
        played_at=read_time(first[found.end() :]),
    )
    return _read(_WORDING, with_stakes(header, found["small"], found["big"]), lines)


def transcribe_old(text: str) -> Transcript:
    first, second, *lines = lines_of(text)
    found = require_header(_OLD_HEADER.match(second))
    table, is_event = " ".join(found["table"].split()), _OLD_EVENT.search(found["table"])
    # The limit is not named. Only a limit game's big blind is the lower of its stakes.
    posted = _OLD_BIG_BLIND.search(text)
    is_fixed = (
        not is_event
        and posted
        and read_amount(found["small"], True) == read_amount(posted[1], True) < read_amount(found["big"], True)
    )
    limit = "Limit" if is_fixed else "Pot Limit" if "Omaha" in found["game"] else "No Limit"
    header = HandHeader(
        "WPN",
        found["number"],
        read_game(f"{found['game']} {limit}"),
        currency="" if is_event else "USD",
        tournament=read_tournament(_OLD_EVENT.sub("", table).replace(" ", "-")) if is_event else None,
        played_at=read_time(first),
    )
    lines = [
        line.removeprefix("*Player ").removeprefix("Player ") if line[1] != "*" else line for line in lines if line[1:]
    ]
    hand = _read(_OLD_WORDING, with_stakes(header, found["small"], found["big"]), lines)
    hand.table = table
    if _JACKPOT_TABLE.search(table):
        _take_jackpot(hand)
    return hand


def _take_jackpot(hand: Transcript) -> None:
    """The old summary leaves the drop out: it is what the players lost besides the rake."""
    rake = hand.rake or 0
    if not hand.drops and 0 < (drop := int(-sum(hand.net.values())) - rake) <= _LARGEST_DROP:
        hand.drops, hand.rake, hand.total = drop, rake + drop, (hand.total or 0) + drop


def _read(wording: Wording, header: HandHeader, lines: list[str]) -> Transcript:
    hand = wording.read(Transcript(header, returned={}, tacit_showdown=True), lines)
    if hand.total == 0:
        raise InvalidError("the hand was cancelled")
    if hand.total is None or not any(hand.collected.values()):
        raise InvalidError("the hand is cut off before its pot is paid" if hand.total else CUT_OFF)
    small_blinds = [post.name for post in hand.posts if post.kind == "small blind"]
    if hand.chairs.get(hand.button or 0) in small_blinds[:1]:  # a dead button is written at the next player's chair
        hand.button = None
    return hand


WPN = Site(_START, transcribe, marks=("limit)",))
OLD_WPN = Site(_OLD_START, transcribe_old, marks=("game id: ",))
