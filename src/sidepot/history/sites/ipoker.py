"""The iPoker network's XML: a session's settings, and then a `game` for each hand.

Only those elements are parsed, each by itself, so a document type and its entities never take effect.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element, ParseError, fromstring

from sidepot.cards.card import Cards
from sidepot.errors import InvalidError, quoted
from sidepot.history.sites.parsing.amounts import MONEY, currency_of, read_amount, read_tournament
from sidepot.history.sites.parsing.cutting import cut
from sidepot.history.sites.parsing.headers import read_game, read_time, require_header, with_stakes
from sidepot.history.sites.parsing.meanings import read_cards
from sidepot.history.sites.site import Site
from sidepot.history.transcript.model import ActionLine, HandHeader, Post, PostKind, Transcript, Verb

_START = re.compile(r"""<(?:session\s+sessioncode=|game\s+gamecode=["'](?P<number>[0-9]{1,30}))""")
_GAME_TYPE = re.compile(rf"(?P<game>.+?)(?: (?P<small>{MONEY})/(?P<big>{MONEY})(?: .*)?)?")
_POSTS: dict[str, PostKind] = {"1": "small blind", "2": "big blind", "15": "ante"}
_VERBS: dict[str, Verb] = {"0": "fold", "3": "call", "4": "check", "5": "add", "6": "add", "7": "add", "23": "reach"}
_SITS_OUT_OR_IN = ("8", "9")


def split_hands(blocks: Iterable[str]) -> Iterator[str]:
    """Each game, after its session's settings."""
    session = ""
    for piece in cut(blocks, lambda text: [start.start() for start in _START.finditer(text)]):
        if piece.startswith("<session"):
            session = piece
        elif _START.match(piece):
            yield session + piece


def transcribe(text: str) -> Transcript:
    start = next(found for found in _START.finditer(text) if found["number"])
    settings, game = _settings(text[: start.start()]), _element(text[start.start() :], "game")
    hand = Transcript(_header(start["number"], settings, game), rake=None, tacit_showdown=True)
    hand.table, hand.hero = settings.get("tablename", ""), settings.get("nickname", "")
    hand.table_size = _number(settings.get("tablesize") or "0")
    if settings.get("uncalled_bet_enabled") != "true":  # then a bet that nobody called counts as won
        hand.returned = {}
    for player in game.iter("player"):
        _read_player(hand, player)
    for round in sorted(game.iter("round"), key=_place):
        for cards in round.iter("cards"):
            _read_cards(hand, cards)
        for action in sorted(round.iter("action"), key=_place):
            _read_action(hand, action)
    return hand


def _element(text: str, tag: str) -> Element:
    start, end = text.find(f"<{tag}"), text.rfind(f"</{tag}>")
    if not 0 <= start < end:
        raise InvalidError(f"the hand is cut off: it has no whole <{tag}>")
    try:
        return fromstring(f"{text[start:end]}</{tag}>")  # no document type can follow the first tag
    except ParseError as error:
        raise InvalidError(f"the hand's XML can't be read: {str(error).partition(':')[0]}") from None


@lru_cache(maxsize=8)
def _settings(session: str) -> dict[str, str]:
    return {child.tag: (child.text or "").strip() for child in _element(session, "general")}


def _header(number: str, settings: dict[str, str], game: Element) -> HandHeader:
    kind = require_header(_GAME_TYPE.fullmatch(settings.get("gametype", "")[:200]))
    event = settings.get("tournamentcode") or (
        "tournamentname" in settings and settings.get("tablename", "").rpartition(" ")[2]
    )
    money = settings.get("tablecurrency") or currency_of(kind["big"] or "") or settings.get("currency", "")
    header = HandHeader(
        "iPoker",
        number,
        read_game(kind["game"]),
        currency="" if event else money,
        tournament=read_tournament("-".join(event.split()), settings.get("totalbuyin", "")) if event else None,
        played_at=read_time(game.findtext("general/startdate", "")[:100]),
    )
    if event and (big_blind := game.findtext("general/bigblind")):
        return header._replace(big_blind=read_amount(big_blind.strip(), False))
    return with_stakes(header, kind["small"], kind["big"]) if kind["big"] and not event else header


def _read_player(hand: Transcript, player: Element) -> None:
    chair, name = _number(player.get("seat", "")), player.get("name", "")
    hand.seat(chair, name, _chips(hand, player, "chips"))
    hand.collected[name] = _chips(hand, player, "win")
    if hand.returned is not None and "bet" in player.attrib:
        hand.net[name] = hand.collected[name] - _chips(hand, player, "bet")
    if player.get("dealer") == "1":
        hand.button = chair


def _read_cards(hand: Transcript, element: Element) -> None:
    words, kind = element.text or "", element.get("type", "")
    if kind != "Pocket":
        run = _number(element.get("board", "1")) - 1
        hand.actions.append(ActionLine(f"{kind} {words}", "", "board", max(run, 0), _cards(words)))
    elif cards := _cards(words):
        name = hand.seated(element.get("player", ""))
        (hand.dealt if name == hand.hero else hand.revealed)[name] = cards


def _read_action(hand: Transcript, action: Element) -> None:
    if (kind := action.get("type", "")) in _SITS_OUT_OR_IN:
        return
    name, chips = hand.seated(action.get("player", "")), _chips(hand, action, "sum")
    if kind in _POSTS:
        hand.posts.append(Post(name, _POSTS[kind], chips))
    elif kind in _VERBS:
        hand.actions.append(ActionLine(f"{name}: type {kind}, {action.get('sum')}", name, _VERBS[kind], chips))
    else:
        raise InvalidError(f"sidepot knows no action of type {quoted(kind)}")


def _cards(words: str) -> Cards:
    """The suit comes first, and X is a card that was not seen."""
    return read_cards(" ".join([word[1:] + word[0] for word in words[:100].split() if word.upper() != "X"]))


def _chips(hand: Transcript, element: Element, attribute: str) -> int:
    return read_amount(element.get(attribute, "").strip()[:50] or "0", bool(hand.header.currency))


def _place(element: Element) -> int:
    return _number(element.get("no", ""))


def _number(word: str) -> int:
    if not (word.isascii() and word.isdecimal() and len(word) < 10):
        raise InvalidError(f"can't read {quoted(word)} as a number")
    return int(word)


IPOKER = Site(_START, transcribe, split_hands, marks=("code=",))
