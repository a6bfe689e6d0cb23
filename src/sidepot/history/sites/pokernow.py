"""Poker Now's log: a CSV file with the newest row first. A call, like a raise, gives what it comes to."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from msgspec import Struct

from sidepot.errors import InvalidError
from sidepot.history.phh.amounts import SOME_CURRENCY
from sidepot.history.sites.parsing import meanings
from sidepot.history.sites.parsing.amounts import read_amount
from sidepot.history.sites.parsing.headers import read_game, read_iso_time, read_time, require_header
from sidepot.history.sites.parsing.meanings import acts, posts, refuses
from sidepot.history.sites.parsing.wording import Said, Wording, lines_of
from sidepot.history.sites.site import Site
from sidepot.history.transcript.model import HandHeader, Transcript

MOST_LINES, MOST_CHARACTERS = 300_000, 30_000_000  # in a log, which must be in memory whole: about 13,000 hands
_MOST_COLUMNS, _LONGEST_CELL = 100, 2000

_START = re.compile(r"-- (?:starting|ending) hand #(?P<number>[0-9]{1,20})")
_HEADER = re.compile(
    r"-- starting hand #(?P<number>[0-9]+) +(?:\(id: (?P<id>\w+)\) +)?\(?(?P<game>.*?)\)? *"
    r'\((?:dealer: "(?P<dealer>.*)"|dead button)\) --'
)
_GAP = re.compile(r"""(?:entry|order|hand #[0-9]+ --)"? ?([,;\t|])""", re.IGNORECASE)
_SEAT = re.compile(r'#([0-9]{1,2}) "(.{1,120}?) @ ([\w-]{1,100})" \(([0-9.]+)\)(?: \| |$)')
_BIG_BLIND = re.compile(
    r"""(?:".*" posts a big blind of|The game's big blind was changed from \S+ to) ([0-9.]*[0-9])\.?$"""
)
_SHOWS = re.compile(r'"(.{1,250})" shows a (.{1,50})\.$')
_STACKS, _OWN, _BLIND_IS = "Player stacks: ", "Your hand is ", "The big blind is "
_COLUMNS = ["entry", "at", "order"]
_ALL_IN = r"(?: and go all in)?"
_CARDS = r"(?P<cards>[^\[\]\"]{2,40}?)"


class _Row(Struct, frozen=True):
    entry: str
    at: str
    order: str


def split_hands(blocks: Iterable[str]) -> Iterator[str]:
    """Each hand's entries in the order of play, with what only the whole log tells: the hero, and the big blind."""
    hands: list[list[_Row]] = []
    for row in _rows(_whole(blocks)):
        if row.entry.startswith("-- starting hand #" if hands else ("-- starting hand #", "-- ending hand #")):
            hands.append([])
        if hands:
            hands[-1].append(row)
    hero = _hero(hands)
    big_blind = next((found[1] for rows in hands for row in rows if (found := _BIG_BLIND.match(row.entry))), "0")
    for rows in hands:
        stated = [found[1] for row in rows if "big blind" in row.entry and (found := _BIG_BLIND.match(row.entry))]
        posted = next((row.entry for row in rows if " posts a big blind of " in row.entry), "")
        big_blind = found[1] if (found := _BIG_BLIND.match(posted)) else big_blind
        entries = [
            f'"{hero}" holds {row.entry[len(_OWN) :]}' if hero and row.entry.startswith(_OWN) else row.entry
            for row in rows
        ]
        yield "\n".join([entries[0], rows[0].at, _BLIND_IS + big_blind, *entries[1:]])
        big_blind = stated[-1] if stated else big_blind


def _whole(blocks: Iterable[str]) -> str:
    log, lines = io.StringIO(), 0
    for block in blocks:
        log.write(block)
        if (lines := lines + block.count("\n")) > MOST_LINES or log.tell() > MOST_CHARACTERS:
            raise InvalidError(
                f"a Poker Now log can have {MOST_LINES:,} lines and {MOST_CHARACTERS:,} characters at most: split it"
            )
    return log.getvalue()


def _rows(text: str) -> list[_Row]:
    """Oldest first. A spreadsheet may have sorted them, moved the columns or changed the commas."""
    gap = _GAP.search(text)
    table = csv.reader(io.StringIO(text), delimiter=gap[1] if gap else ",")
    try:
        top = [row[:_MOST_COLUMNS] for row in islice(table, 20)]
        titles = next((row for row in map(_as_titles, top) if "entry" in row), _COLUMNS)
        places = [titles.index(name) if name in titles else None for name in _COLUMNS]
        rows = [_Row(*(_cell(row, place) for place in places)) for row in chain(top, table)]
    except csv.Error as error:
        raise InvalidError(f"this log is not CSV: {error}") from None
    first = next((row.entry for row in rows if row.entry.startswith((_STACKS, "-- starting hand #"))), "")
    return rows[::-1] if first.startswith(_STACKS) else rows


def _as_titles(row: list[str]) -> list[str]:
    return [cell.strip().lower() for cell in row]


def _cell(row: list[str], place: int | None) -> str:
    return "" if place is None or place >= len(row) else row[place][:_LONGEST_CELL].replace("\n", " ").strip()


def _hero(hands: list[list[_Row]]) -> str:
    """The log never says whose it is. That player shows "your hand" at some time, or else the rows' numbers tell:
    each player has a private row after the stacks, in seat order."""
    showed, counted = Counter[str](), set[str]()
    for rows in hands:
        own, stacks = (next((row for row in rows if row.entry.startswith(start)), None) for start in (_OWN, _STACKS))
        if not own or not stacks:
            continue
        cards = set(own.entry[len(_OWN) :].split(", "))
        showed.update(
            shows[1] for row in rows if (shows := _SHOWS.match(row.entry)) and set(shows[2].split(", ")) <= cards
        )
        players = [f"{name} @ {key}" for _, name, key, _ in _SEAT.findall(stacks.entry)]
        place = (
            int(own.order[-6:]) - int(stacks.order[-6:]) if own.order.isdecimal() and stacks.order.isdecimal() else 0
        )
        counted.add(players[place - 1] if 1 <= place <= len(players) else "")
    return showed.most_common(1)[0][0] if showed else counted.pop() if len(counted) == 1 else ""


def _pays_bounty(hand: Transcript, said: Said) -> None:
    hand.credit(hand.aside, said.name, -said.chips(hand))
    hand.credit(hand.aside, said.parts["winner"], said.chips(hand))


_WORDING = Wording(
    player={
        r"folds": acts("fold"),
        r"checks": acts("check"),
        rf"(?:calls|bets|raises to) AMOUNT{_ALL_IN}": acts("reach"),
        rf"posts a small blind of AMOUNT{_ALL_IN}": posts("small blind"),
        rf"posts a big blind of AMOUNT{_ALL_IN}": posts("big blind"),
        rf"posts an ante of AMOUNT{_ALL_IN}": posts("ante"),
        rf"(?:posts a bet of|calls) AMOUNT{_ALL_IN} \(bomb pot bet\){_ALL_IN}": posts("ante"),
        rf"posts a straddle of AMOUNT{_ALL_IN}": posts("straddle"),
        rf"posts a miss(?:ing|ed) small blind of AMOUNT{_ALL_IN}": posts("dead blind"),
        rf"posts a miss(?:ing|ed) big blind of AMOUNT{_ALL_IN}": posts("missed blinds"),
        rf"holds {_CARDS}": meanings.dealt,
        rf"shows a {_CARDS}\.": meanings.reveals,
        r"collected AMOUNT from pot(?: with .*)?": meanings.collects,
        r"paid AMOUNT for the .{1,20} bounty to (?P<winner>.*)": _pays_bounty,
    },
    other={
        r"(?:Flop|Turn|River)(?: \((?P<run>second) run\))?:[^\[]*CARDS": meanings.board,
        r"Flop \(second board\).*": refuses("sidepot does not play with two boards at once"),
    },
)


def transcribe(text: str) -> Transcript:
    if not text.startswith("-- starting"):
        raise InvalidError("this is only part of a hand: the log starts in the middle of it")
    first, at, big_blind, *rest = text.split("\n")
    found = require_header(_HEADER.match(first[:600]))
    game = read_game(found["game"])
    seats = _SEAT.findall(next((line for line in rest if line.startswith(_STACKS)), ""))
    if not seats or not any(line.startswith("-- ending hand #") for line in rest):
        raise InvalidError("the hand is cut off: the log ends in the middle of it")
    in_cents = any("." in stack for *_, stack in seats)
    header = HandHeader(
        "Poker Now",
        found["id"] or found["number"],
        game,
        big_blind=read_amount(big_blind.removeprefix(_BLIND_IS), in_cents),
        currency=SOME_CURRENCY if in_cents else "",
        played_at=read_iso_time(at) or read_time(at[:100]),
    )
    hand, body = Transcript(header, tacit_showdown=True), "\n".join(rest)
    nicknames = [name.strip() for _, name, _, _ in seats]
    for (chair, name, key, stack), nickname in zip(seats, nicknames, strict=True):
        whole = f"{name} @ {key}"
        known_as = nickname if nickname and nicknames.count(nickname) == 1 else whole.strip()
        hand.seat(int(chair), known_as, read_amount(stack, in_cents))
        hand.button = int(chair) if whole == found["dealer"] else hand.button
        body = body.replace(f'"{whole}"', known_as)
    return _WORDING.read(hand, lines_of(body))


POKER_NOW = Site(_START, transcribe, split_hands, marks=("ing hand #",))
