"""A costly hand, told street by street."""

import re
from urllib.parse import quote

from sidepot.arena.play_styles import Loss
from sidepot.arena.report.markup import Html, tag
from sidepot.cards.card import Cards, with_symbol
from sidepot.history.phh.codec import read_hand, write_hand
from sidepot.play.frames import tell
from sidepot.rules import Act, DealHole, Hand

_SUITS = {"♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades"}
_CARD = re.compile(r"((?:10|[2-9JQKA])[♣♦♥♠])")


def costly_hand(loss: Loss, unfolded: bool) -> Html:
    hand = read_hand(loss.phh).replay()
    dealt = [event for event in hand.events if isinstance(event, DealHole)][: len(hand.holes)]
    holes, players = {event.seat: event.cards for event in dealt}, hand.state.setup.players
    summary = tag(
        "summary",
        tag("b.loses", f"{loss.big_blinds:,.1f} bb".replace("-", "−")),
        _cards(holes[loss.seat]),
        *([tag("span.note", "on"), _cards(hand.state.board)] if hand.state.board else []),
        tag("span.note.last", f"Hand {loss.number:,}"),
    )
    rows = [("Dealt", [tag("span.seat", players[seat], " ", _cards(cards)) for seat, cards in holes.items()])]
    rows += _streets(hand, loss.seat)
    files = [_download("Save the hand", "hand.phh", loss.phh)]
    if decision := _last_decision(hand, loss.seat):
        files.append(_download("Save it at its last decision", "decision.phh", write_hand(decision)))
    return tag(
        "details.hand",
        summary,
        tag("dl", *(part for title, told in rows for part in (tag("dt", title), tag("dd", *told)))),
        tag("p.files", *files),
        tag("details", tag("summary.note", "As PHH"), tag("pre", loss.phh)),
        **({"open": ""} if unfolded else {}),
    )


def _streets(hand: Hand, seat: int) -> list[tuple[str, list[Html]]]:
    seats, names = len(hand.holes), iter(hand.state.game.streets)
    rows: list[tuple[str, list[Html]]] = [(next(names).capitalize(), [])]
    for frame in tell(hand.view(seat), tuple(range(seats)), seats):
        if frame.kind in ("board", "discard") and (frame.kind == "board" or len(rows) == 1):
            rows.append((next(names).capitalize(), []))
        elif frame.kind == "award" and rows[-1][0] != "Result":
            rows.append(("Result", []))
        if frame.log and frame.kind != "deal":
            words = frame.log.partition(": ")[2] + " " if frame.kind == "board" else f"{frame.log}. "
            rows[-1][1].append(tag("b" if frame.chair == seat else "span", *_with_cards(words)))
    return rows


def _last_decision(hand: Hand, seat: int) -> Hand | None:
    events = hand.events
    turns = [place for place, event in enumerate(events) if isinstance(event, Act) and event.seat == seat]
    return Hand.start(hand.state.setup, events[: turns[-1]]) if turns else None


def _download(label: str, name: str, text: str) -> Html:
    return tag("a", label, download=name, href=f"data:application/toml;charset=utf-8,{quote(text)}")


def _cards(cards: Cards) -> Html:
    return tag("span.cards", *_with_cards(" ".join(map(with_symbol, cards))))


def _with_cards(words: str) -> list[str]:
    parts = _CARD.split(words)
    return [tag(f"span.card.{_SUITS[part[-1]]}", part) if nth % 2 else part for nth, part in enumerate(parts)]
