"""The log of the Annual Computer Poker Competition's dealer, for its standard games of hold'em.

A log gives no rules. The blinds are 50/100 at no-limit and 5/10 at limit, and every stack is 20,000.
"""

import re
from collections.abc import Iterable, Iterator

from sidepot.errors import InvalidError, quoted
from sidepot.history.sites.parsing.cutting import cut
from sidepot.history.sites.parsing.meanings import read_cards
from sidepot.history.sites.site import Site
from sidepot.history.transcript.model import ActionLine, HandHeader, Post, Transcript
from sidepot.rules import GAMES

_STACK = 20_000
_START = re.compile(r"# name/game/hands/seed |STATE(?<!MATCHSTATE):(?P<number>[0-9]{1,20}):")
_RESULT = r"-?[0-9]{1,9}(?:\.[0-9]{1,9})?"
_STATE = re.compile(
    rf"STATE:(?P<number>[0-9]+):(?P<betting>(?:[fc/]|r[0-9]{{0,9}})*):(?P<cards>[\w|/]{{1,100}}):"
    rf"(?P<net>{_RESULT}(?:\|{_RESULT})+):(?P<names>.+)"
)
_ACTION = re.compile(r"[fc]|r[0-9]*")


def split_hands(blocks: Iterable[str]) -> Iterator[str]:
    """Each hand's line, after the comment that names the match's game."""
    match = ""
    for piece in cut(blocks, lambda text: [start.start() for start in _START.finditer(text)]):
        if _START.match(piece):
            line = piece.partition("\n")[0].strip()
            if line.startswith("#"):
                match = line[:500]
            else:
                yield f"{match}\n{line}"


def transcribe(text: str) -> Transcript:
    match, _, line = text.partition("\n")
    if not (state := _STATE.fullmatch(line)):
        raise InvalidError(f"can't read {quoted(line, 80)} as STATE:hand:betting:cards:results:names")
    holes, *boards = state["cards"].split("/")
    names, net, dealt = state["names"].split("|"), [*map(float, state["net"].split("|"))], holes.split("|")
    if any(len(cards) == 2 for cards in dealt):
        raise InvalidError('sidepot does not play games of one hole card, such as "Kuhn" and "Leduc"')
    if not len(names) == len(net) == len(dealt):
        raise InvalidError(f"there are {len(dealt)} hands, {len(net)} results and {len(names)} names")
    is_limit = _is_limit(match, state["betting"], net)
    big = 10 if is_limit else 100
    header = HandHeader("ACPC", state["number"], GAMES["lhe" if is_limit else "nlhe"], big // 2, big)
    hand = Transcript(header, " ".join(match.split()[2:3]), button=len(names), tacit_showdown=True, net_only=True)
    for chair, (name, cards, result) in enumerate(zip(names, dealt, net, strict=True), 1):
        hand.seat(chair, name, _STACK)
        hand.dealt[name], hand.net[name] = read_cards(cards), result
    small_blind, big_blind = names[:2] if len(names) > 2 else names[::-1]
    hand.posts += [Post(small_blind, "small blind", big // 2), Post(big_blind, "big blind", big)]
    _read_betting(hand, state["betting"].split("/"), boards)
    return hand


def _is_limit(match: str, betting: str, net: list[float]) -> bool:
    """By the raises. With none, by the name of the game's file, or else by the size of the blinds that were lost."""
    if "r" in betting:
        return not any(map(str.isdigit, betting))
    game = "".join(match.split()[3:4]).lower()
    return "nolimit" not in game if "limit" in game else -10 <= min(net) < 0


def _read_betting(hand: Transcript, rounds: list[str], boards: list[str]) -> None:
    """A no-limit raise is to a total for the whole hand."""
    before, price = 0, hand.header.big_blind
    for street, betting in enumerate(rounds):
        if street:
            cards = "".join(boards[street - 1 : street])
            hand.actions.append(ActionLine(cards, "", "board", cards=read_cards(cards)))
            before, price = before + price, 0
        for word in _ACTION.findall(betting):
            if word[0] == "r":
                price = int(word[1:]) - before if word[1:] else price + hand.header.big_blind * (1 if street < 2 else 2)
                hand.actions.append(ActionLine(word, "", "raise", price))
            else:
                hand.actions.append(ActionLine(word, "", "fold" if word == "f" else "match"))


ACPC = Site(_START, transcribe, split_hands)
