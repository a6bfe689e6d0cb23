"""Puts the page's questions to the library, one at a time, so that tables stay quick."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from django.utils.datastructures import MultiValueDict

from sidepot.cards.card import parse_cards, require_distinct, write_cards
from sidepot.errors import InvalidError, SidepotError, quoted
from sidepot.web.core.refusals import TooMuchError

MAX_PLAYERS = 10
MAX_RANGE = 4000  # characters: room for a weight in every cell, twice over
MAX_CARDS = 200  # characters
WAIT = 1.0  # seconds

_turn = threading.Lock()


class EquityQuestion(NamedTuple):
    hands: list[str]  # a blank one stands for any two cards
    board: str
    dead: str
    player: int  # whose holdings are broken down, from 0

    @classmethod
    def read(cls, fields: MultiValueDict[str, str]) -> "EquityQuestion":
        """From a link's query or a posted form, where players count from 1."""
        hands = [_bounded(hand, MAX_RANGE, "a range") for hand in fields.getlist("hand")]
        if len(hands) > MAX_PLAYERS:
            raise InvalidError(f"there is room for {MAX_PLAYERS} players, not {len(hands)}")
        hands += [""] * (2 - len(hands))
        board = parse_cards(_bounded(fields.get("board", ""), MAX_CARDS, "the board"))
        dead = parse_cards(_bounded(fields.get("dead", ""), MAX_CARDS, "the list of dead cards"))
        require_distinct(board + dead)
        if len(board) > 5:
            raise InvalidError(f"a board has 5 cards at most, and this one has {len(board)}")
        numbers = [str(number + 1) for number in range(len(hands))]
        if (player := fields.get("player", "1")) not in numbers:
            raise InvalidError(f"there is no player {quoted(player)}: they run from 1 to {len(hands)}")
        return cls(hands, write_cards(board), write_cards(dead), numbers.index(player))


EXAMPLE = EquityQuestion(
    ["AhKh", "55+, A8s+, A5s-A4s, KTs+, QTs+, JTs-76s, AJo+, KQo, ATo:0.5, KJo:0.5"], "Qh9h4c", "", 1
)


def answer(question: EquityQuestion, may_wait: bool = True) -> dict[str, object]:
    with _one_at_a_time(may_wait):
        from sidepot.cards.equity.breakdown import break_down

        hands = [hand or "random" for hand in question.hands]
        found = break_down(hands, question.board, question.dead, question.player)
    result, outs = found.result, found.outs
    return {
        "equity": result.equity,
        "win": result.win,
        "tie": result.tie,
        "exact": result.exact,
        "stderr": result.stderr,
        "trials": result.trials,
        "by_cell": found.by_cell,
        "by_holding": found.by_holding,
        "by_cell_exact": found.by_cell_exact,
        "by_next_card": found.by_next_card,
        "by_next_card_exact": found.by_next_card_exact,
        "outs": None if outs is None else {"draws": list(outs.draws), "cards": [str(card) for card in outs.cards]},
    }


def describe_range(text: str, longest: int = MAX_RANGE) -> dict[str, object]:
    """What the page draws for a hand or a range: its grid, its tidy text, and its cards where it is one hand."""
    from sidepot.cards.ranges import Range, cell_weights, write_range

    text, cards = _bounded(text, longest, "a range"), ""
    with suppress(SidepotError):
        if len(named := parse_cards(text)) == 2:
            text = cards = write_cards(named)
    hands = Range.parse(text or "random:0")
    return {
        "text": write_range(hands) if len(hands) else "",
        "cells": cell_weights(hands),
        "combos": float(hands.weights.sum()),
        "share": float(hands.weights.mean()),
        "cards": cards,
    }


def warm_up() -> None:
    """Has Numba compile what the page opens on."""
    with suppress(TooMuchError):
        answer(EXAMPLE)


@contextmanager
def _one_at_a_time(may_wait: bool = True) -> Iterator[None]:
    if not _turn.acquire(timeout=WAIT * may_wait):
        raise TooMuchError("the calculator is busy with another question")
    try:
        yield
    finally:
        _turn.release()


def _bounded(text: str, limit: int, name: str) -> str:
    if len(text) > limit:
        raise InvalidError(f"{name} can be {limit:,} characters long at most")
    return text.strip()
