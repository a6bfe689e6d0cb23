"""A site's lines, as patterns with what each adds to the transcript. Chat and other noise match none of them."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from msgspec import Struct

from sidepot.errors import InvalidError
from sidepot.history.sites.parsing.amounts import MONEY, read_amount
from sidepot.history.transcript.model import LONGEST_NAME, Transcript

CUT_OFF = "the hand is cut off before its summary"

_LONGEST_LINE = 600
_LONGEST_OPENING = LONGEST_NAME + 3  # a name and the gap
_PARTS = {
    "NAME": rf"(?P<name>.{{1,{LONGEST_NAME}}})",
    "CHAIR": r"(?P<chair>[0-9]{1,4})",
    "AMOUNT": rf"(?P<amount>{MONEY})",
    "MONEY": rf"(?:{MONEY})",
    "CARDS": r"\[(?P<cards>[^\[\]]{0,40})\]",
}


class Said(Struct, frozen=True):
    """A line that a pattern matched."""

    line: str
    name: str  # of the player, if the line has one
    parts: Mapping[str, str]  # the pattern's groups that took part

    def chips(self, hand: Transcript, part: str = "amount") -> int:
        word = self.parts.get(part)
        return read_amount(word, bool(hand.header.currency)) if word else 0


Meaning = Callable[[Transcript, Said], None]
_Found = tuple[Meaning, Mapping[str, str]] | None


def pattern(source: str) -> re.Pattern[str]:
    """NAME, CHAIR, AMOUNT and CARDS stand for groups of those names, and MONEY for an amount that is not kept."""
    return re.compile(re.sub(rf"\b(?:{'|'.join(_PARTS)})", lambda part: _PARTS[part[0]], source), re.IGNORECASE)


def lines_of(text: str) -> list[str]:
    return [line[:_LONGEST_LINE] for line in map(str.strip, text.split("\n")) if line]


class Wording:
    """`player` has what may follow a seated player's name and the `gap`, and `other` has whole lines.

    After the line `summary_mark`, only `summary` applies. A name can hold anything, so it is never parsed: the
    seats are read first, and a line belongs to the name that leaves a known ending.
    """

    def __init__(
        self,
        *,
        gap: str = " ",
        player: Mapping[str, Meaning],
        other: Mapping[str, Meaning],
        summary_mark: str = "",
        summary: Mapping[str, Meaning] | None = None,
    ) -> None:
        self._gap, self._summary_mark = gap, summary_mark.upper()
        self._player, self._other, self._summary = map(_finder, (player, other, summary or {}))

    def read(self, hand: Transcript, lines: list[str]) -> Transcript:
        play, summary = self._parted(lines)
        gap, seated = self._gap, hand.stacks
        for line in play:
            end = line.find(gap, 0, _LONGEST_OPENING)
            while end > 0:
                if line[:end] in seated and (found := self._player(line[end + len(gap) :])):
                    found[0](hand, Said(line, line[:end], found[1]))
                    break
                end = line.find(gap, end + 1, _LONGEST_OPENING)
            else:
                if found := self._other(line):
                    found[0](hand, Said(line, found[1].get("name", ""), found[1]))
                elif seated:
                    self._refuse_stranger(hand, line)
        for line in summary:
            if found := self._summary(line):
                found[0](hand, Said(line, found[1].get("name", ""), found[1]))
        return hand

    def _parted(self, lines: list[str]) -> tuple[list[str], list[str]]:
        """Without its summary a hand's last line may be broken, and that is not the fault to report."""
        if not (mark := self._summary_mark):
            return lines, []
        for place, line in enumerate(lines):
            if len(line) == len(mark) and line.upper() == mark:
                return lines[:place], lines[place + 1 :]
        raise InvalidError(CUT_OFF)

    def _refuse_stranger(self, hand: Transcript, line: str) -> None:
        """One who has no seat may chat, but not act."""
        name, _, rest = line.partition(self._gap)
        if not name.endswith(":") and name not in hand.stacks and (found := self._player(rest)):
            found[0](hand, Said(line, hand.seated(name), found[1]))


def _finder(meanings: Mapping[str, Meaning]) -> Callable[[str], _Found]:
    """Most lines come again and again, so the answers are kept. Patterns are compiled when a file first needs them."""
    patterns: list[tuple[re.Pattern[str], Meaning]] = []

    @lru_cache(maxsize=2048)
    def find(text: str) -> _Found:
        if not patterns:
            patterns[:] = [(pattern(source), meaning) for source, meaning in meanings.items()]
        for compiled, meaning in patterns:
            if match := compiled.fullmatch(text):
                return meaning, {name: part for name, part in match.groupdict().items() if part is not None}
        return None

    return find
