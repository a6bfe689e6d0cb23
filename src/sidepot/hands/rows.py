"""Hands as rows, for pandas, Polars or a CSV file. Each column keeps one type, and none holds None."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, Literal, TypeAlias

from sidepot.cards.card import write_cards
from sidepot.errors import InvalidError, quoted
from sidepot.hands.recorded import Hands, RecordedHand, each_played
from sidepot.rules import GAMES, Action

Row: TypeAlias = dict[str, Any]

# Copying a row of the full size and filling it in is faster than building one.
_DECISION: Row = dict.fromkeys(("hand", "game", "big_blind", "seat", "position", "player", "hole", "board", "stack"))
_DECISION |= dict.fromkeys(("winnings", "street", "live", "pot", "to_call", "pot_odds", "action", "to"))

_written = lru_cache(maxsize=4096)(write_cards)


def to_rows(hands: Hands, per: Literal["decision", "player"] = "decision") -> list[Row]:
    """A dict for each decision, or for each player in each hand. `hand` counts the hands from 1."""
    if per not in ("decision", "player"):
        raise InvalidError(f'rows are per "decision" or per "player", not {quoted(per)}')
    rows: list[Row] = []
    rows_of = _player_rows if per == "player" else _decision_rows
    for number, played in enumerate(each_played(hands), 1):
        rows += rows_of(number, RecordedHand(played), played.positions)
    return rows


def _player_rows(number: int, hand: RecordedHand, positions: Sequence[str]) -> Iterator[Row]:
    shared = {"hand": number, "game": hand.game, "big_blind": hand.big_blind}
    board, winnings = _written(hand.board), _winnings(hand)
    for seat, (player, hole, stack) in enumerate(zip(hand.players, hand.holes, hand.starting_stacks, strict=True)):
        yield {
            **shared,
            "seat": seat,
            "position": positions[seat],
            "player": player,
            "hole": _written(hole),
            "board": board,
            "stack": stack,
            "winnings": winnings[seat],
        }


def _decision_rows(number: int, hand: RecordedHand, positions: Sequence[str]) -> Iterator[Row]:
    shared = _DECISION | {"hand": number, "game": hand.game, "big_blind": hand.big_blind}
    streets, players, winnings = GAMES[hand.game].streets, hand.players, _winnings(hand)
    for view, action in hand.decisions():
        state, seat, to_call = view.state, view.seat, view.legal.to_call
        round, row = state.round, shared.copy()
        row["seat"] = seat
        row["position"] = positions[seat]
        row["player"] = players[seat]
        row["hole"] = _written(view.hole)
        row["board"] = _written(state.board)
        row["stack"] = round.stacks[seat]
        row["winnings"] = winnings[seat]
        row["street"] = streets[state.street]
        row["live"] = len(round.live)
        row["pot"] = round.pot
        row["to_call"] = to_call
        row["pot_odds"] = view.pot_odds
        row["action"] = _verb(action, to_call, round.price)
        row["to"] = action.to
        yield row


def _winnings(hand: RecordedHand) -> list[float]:
    return list(map(float, hand.winnings or [math.nan] * len(hand.players)))


def _verb(action: Action, to_call: int, price: int) -> str:
    if action.kind == "call" and not to_call:
        return "check"
    return "bet" if action.kind == "raise" and not price else action.kind
