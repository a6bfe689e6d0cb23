"""The lines of one hand, sorted by what they tell. Chat and other noise match no pattern, and are passed over.

A name can hold anything, so each pattern is anchored at the line's end and leaves the rest to the name.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from sidepot.cards.card import Cards, parse_cards
from sidepot.errors import InvalidError, quoted
from sidepot.history.sites.pokerstars.amounts import read_amount
from sidepot.history.sites.pokerstars.header import HandHeader


def _pattern(source: str) -> re.Pattern[str]:
    parts = {"NAME": r"(.{1,100})", "AMOUNT": r'((?:Rs\.? )?[^\s"]{1,30})', "CARDS": r"\[([^\[\]]{0,30})\]"}
    return re.compile(re.sub("|".join(parts), lambda part: parts[part[0]], source), re.IGNORECASE)


_ALL_IN = r"(?: and (?:is all-in|has reached the (?:Rs\.? )?\S+ cap))*"
_TABLE = _pattern(r"Table '(.{0,200})'[^']*?(?:Seat #(\d{1,2}) is the button)?")
_SEAT = _pattern(r'Seat (\d{1,2}): NAME \(AMOUNT in chips(?:, (?:Rs\.? )?\S+ bounty)?\)[^"]*')
_POST = _pattern(rf"NAME: posts (small blind|big blind|the ante|small & big blinds) AMOUNT{_ALL_IN}")
_DEED = _pattern(
    r"NAME: (?:(folds|checks|mucks hand|doesn't show hand|stands pat|shows|discards (\d) cards?)(?: CARDS)?(?: \(.*\))?"
    rf"|(calls|bets|raises)(?: (?:Rs\.? )?\S+ to)? AMOUNT{_ALL_IN})"
)
_STREET = _pattern(r"\*\*\* (FIRST |SECOND )?(?:FLOP|TURN|RIVER) \*\*\*(?: +\[[^\]]*\])*? +CARDS")
_DEALT = _pattern(r"Dealt to (.{1,100}?)(?: \[(?:\w\w ?){1,5}\])? \[((?:\w\w ?){1,5})\]")
_COLLECTED = _pattern(r"NAME collected AMOUNT from (?:main |side )?pot(?:-\d+)?")
_CASHED_OUT = _pattern(r"NAME cashed out the hand for AMOUNT(?: \| Cash Out Fee (?:Rs\.? )?[^\s\"]+)?")
_TOTAL = _pattern(r"Total pot:? AMOUNT(.{0,400})\| Rake AMOUNT(?: \|.*)?")
_POT = _pattern(r"pot(?:-\d+)? AMOUNT\.(?= )")
_MUCKED = _pattern(r"Seat (\d{1,2}): .* mucked CARDS")


class Post(NamedTuple):
    name: str
    kind: str
    chips: int


class Deed(NamedTuple):
    """Something that a player or the dealer did."""

    line: str
    name: str
    verb: str  # as the site has it, or "board", "rerun" or "draws"
    amount: int = 0  # chips, or cards discarded
    cards: Cards = ()


@dataclass(slots=True)
class Transcript:
    in_cents: bool
    table: str = ""
    button: int | None = None
    chairs: dict[int, str] = field(default_factory=dict)
    stacks: dict[str, int] = field(default_factory=dict)
    posts: list[Post] = field(default_factory=list)
    dealt: dict[str, Cards] = field(default_factory=dict)
    deeds: list[Deed] = field(default_factory=list)
    glimpsed: dict[str, Cards] = field(default_factory=dict)  # mucked cards that the summary gives away
    collected: dict[str, int] = field(default_factory=dict)
    cashed_out: dict[str, int] = field(default_factory=dict)
    total: int | None = None
    rake: int = 0
    pots: tuple[int, ...] = ()  # after rake, where there are several

    def read_opening(self, line: str) -> None:
        if match := _SEAT.fullmatch(line):
            if match[2] in self.stacks or int(match[1]) in self.chairs:
                raise InvalidError(f"{quoted(line)} repeats a seat or a name")
            self.chairs[int(match[1])] = match[2]
            self.stacks[match[2]] = self._chips(match[3])
        elif match := _POST.fullmatch(line):
            self.posts.append(Post(self._seated(match[1]), match[2].lower(), self._chips(match[3])))
        elif not self.chairs and (match := _TABLE.fullmatch(line)):
            self.table, self.button = match[1], int(match[2]) if match[2] else None

    def read_play(self, line: str) -> None:
        if match := _DEED.fullmatch(line):
            name, verb, count, cards, wager, chips = match.groups()
            verb = "discards" if count else (verb or wager).lower()
            amount = self._chips(chips) if chips else int(count or 0)
            self.deeds.append(Deed(line, self._seated(name), verb, amount, _cards(cards) if cards else ()))
        elif match := _STREET.fullmatch(line):
            verb = "rerun" if (match[1] or "").upper() == "SECOND " else "board"
            self.deeds.append(Deed(line, "", verb, 0, _cards(match[2])))
        elif match := _DEALT.fullmatch(line):
            if (name := self._seated(match[1])) in self.dealt:
                self.deeds.append(Deed(line, name, "draws", 0, _cards(match[2])))
            else:
                self.dealt[name] = _cards(match[2])
        elif match := _COLLECTED.fullmatch(line):
            self.collected[self._seated(match[1])] = self.collected.get(match[1], 0) + self._chips(match[2])
        elif match := _CASHED_OUT.fullmatch(line):
            self.cashed_out[self._seated(match[1])] = self._chips(match[2])

    def read_summary(self, line: str) -> None:
        if self.total is None and (match := _TOTAL.fullmatch(line)):
            self.total, self.rake = self._chips(match[1]), self._chips(match[3])
            self.pots = tuple(map(self._chips, _POT.findall(match[2])))
        elif line[-1] == "]" and (match := _MUCKED.fullmatch(line)) and int(match[1]) in self.chairs:
            self.glimpsed[self.chairs[int(match[1])]] = _cards(match[2])

    def _chips(self, word: str) -> int:
        return read_amount(word, self.in_cents)

    def _seated(self, name: str) -> str:
        if name not in self.stacks:
            raise InvalidError(f"{quoted(name)} takes part, but no seat has that name")
        return name


def read_transcript(lines: Sequence[str], header: HandHeader) -> Transcript:
    """From the lines after the first."""
    transcript = Transcript(bool(header.currency))
    read = transcript.read_opening
    marks = [line.upper() if line[0] in "*Hh" else "" for line in lines]
    if "HAND CANCELLED" in marks:
        raise InvalidError("the hand was cancelled")
    # Without a summary the last line may be broken, and is not the fault to report.
    for line, mark in zip(lines, marks, strict=True) if "*** SUMMARY ***" in marks else ():
        match mark:
            case "*** HOLE CARDS ***" | "*** DEALING HANDS ***" if transcript.total is None:
                read = transcript.read_play
            case "*** SUMMARY ***":
                read = transcript.read_summary
            case _:
                read(line)
    if transcript.total is None:
        raise InvalidError("the hand is cut off before its summary")
    return transcript


@lru_cache(maxsize=4096)
def _cards(text: str) -> Cards:
    return parse_cards(text)
