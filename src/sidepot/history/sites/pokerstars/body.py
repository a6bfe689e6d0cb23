"""The lines of a hand after its header. Chat and other noise match no pattern, and are passed over.

A name can hold anything, so each pattern is anchored at the line's end and leaves the rest to the name.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from sidepot.cards.card import Cards, parse_cards
from sidepot.errors import InvalidError, quoted
from sidepot.history.sites.pokerstars.amounts import read_amount
from sidepot.history.transcript.model import ActionLine, HandHeader, Post, PostKind, Transcript, Verb


def _pattern(source: str) -> re.Pattern[str]:
    parts = {"NAME": r"(.{1,100})", "AMOUNT": r'((?:Rs\.? )?[^\s"]{1,30})', "CARDS": r"\[([^\[\]]{0,30})\]"}
    return re.compile(re.sub("|".join(parts), lambda part: parts[part[0]], source), re.IGNORECASE)


_ALL_IN = r"(?: and (?:is all-in|has reached the (?:Rs\.? )?\S+ cap))*"
_TABLE = _pattern(r"Table '(.{0,200})'[^']*?(?:Seat #(\d{1,2}) is the button)?")
_SEAT = _pattern(r'Seat (\d{1,2}): NAME \(AMOUNT in chips(?:, (?:Rs\.? )?\S+ bounty)?\)[^"]*')
_POST = _pattern(rf"NAME: posts (small blind|big blind|the ante|small & big blinds) AMOUNT{_ALL_IN}")
_ACTION = _pattern(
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


_POST_KINDS: dict[str, PostKind] = {
    "small blind": "small blind",
    "big blind": "big blind",
    "small & big blinds": "both blinds",
    "the ante": "ante",
}
_VERBS: dict[str, Verb] = {
    "folds": "fold",
    "checks": "check",
    "calls": "call",
    "bets": "bet",
    "raises": "raise",
    "stands pat": "discard",
    "shows": "show",
    "mucks hand": "muck",
    "doesn't show hand": "muck",
}


def read_body(lines: Sequence[str], header: HandHeader) -> Transcript:
    transcript = Transcript(header)
    read = _read_opening
    marks = [line.upper() if line[0] in "*Hh" else "" for line in lines]
    if "HAND CANCELLED" in marks:
        raise InvalidError("the hand was cancelled")
    # Without a summary the last line may be broken, and is not the fault to report.
    for line, mark in zip(lines, marks, strict=True) if "*** SUMMARY ***" in marks else ():
        match mark:
            case "*** HOLE CARDS ***" | "*** DEALING HANDS ***" if transcript.total is None:
                read = _read_play
            case "*** SUMMARY ***":
                read = _read_summary
            case _:
                read(transcript, line)
    if transcript.total is None:
        raise InvalidError("the hand is cut off before its summary")
    return transcript


def _read_opening(transcript: Transcript, line: str) -> None:
    if match := _SEAT.fullmatch(line):
        chair, name = int(match[1]), match[2]
        if name in transcript.stacks or chair in transcript.chairs:
            raise InvalidError(f"{quoted(line)} repeats a seat or a name")
        transcript.chairs[chair] = name
        transcript.stacks[name] = _chips(transcript, match[3])
    elif (match := _POST.fullmatch(line)) and (kind := _POST_KINDS.get(match[2].lower())):
        transcript.posts.append(Post(_seated(transcript, match[1]), kind, _chips(transcript, match[3])))
    elif not transcript.chairs and (match := _TABLE.fullmatch(line)):
        transcript.table = match[1]
        transcript.button = int(match[2]) if match[2] else None


def _read_play(transcript: Transcript, line: str) -> None:
    if match := _ACTION.fullmatch(line):
        name, word, discards, cards, wager, chips = match.groups()
        # The pattern also takes letters such as ſ for s, which `lower` leaves as they are.
        if verb := "discard" if discards else _VERBS.get((word or wager).lower()):
            amount = _chips(transcript, chips) if chips else int(discards or 0)
            transcript.actions.append(
                ActionLine(line, _seated(transcript, name), verb, amount, _cards(cards) if cards else ())
            )
    elif match := _STREET.fullmatch(line):
        second = (match[1] or "").upper() == "SECOND "
        transcript.actions.append(ActionLine(line, "", "second board" if second else "board", cards=_cards(match[2])))
    elif match := _DEALT.fullmatch(line):
        if (name := _seated(transcript, match[1])) in transcript.dealt:
            transcript.actions.append(ActionLine(line, name, "draw", cards=_cards(match[2])))
        else:
            transcript.dealt[name] = _cards(match[2])
    elif match := _COLLECTED.fullmatch(line):
        chips = transcript.collected.get(match[1], 0) + _chips(transcript, match[2])
        transcript.collected[_seated(transcript, match[1])] = chips
    elif match := _CASHED_OUT.fullmatch(line):
        transcript.cashed_out[_seated(transcript, match[1])] = _chips(transcript, match[2])


def _read_summary(transcript: Transcript, line: str) -> None:
    if transcript.total is None and (match := _TOTAL.fullmatch(line)):
        transcript.total = _chips(transcript, match[1])
        transcript.rake = _chips(transcript, match[3])
        transcript.pots = tuple([_chips(transcript, pot) for pot in _POT.findall(match[2])])
    elif line[-1] == "]" and (match := _MUCKED.fullmatch(line)) and int(match[1]) in transcript.chairs:
        transcript.mucked[transcript.chairs[int(match[1])]] = _cards(match[2])


def _chips(transcript: Transcript, word: str) -> int:
    return read_amount(word, transcript.in_cents)


def _seated(transcript: Transcript, name: str) -> str:
    if name not in transcript.stacks:
        raise InvalidError(f"{quoted(name)} takes part, but no seat has that name")
    return name


@lru_cache(maxsize=4096)
def _cards(text: str) -> Cards:
    return parse_cards(text)
