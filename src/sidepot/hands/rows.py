"""Hands as rows, for pandas, Polars or a CSV file. Each column keeps one type, and none holds None."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal, TypeAlias

from sidepot.cards.card import write_cards
from sidepot.errors import InvalidError, quoted
from sidepot.hands.recorded import Hands, RecordedHand, each_played
from sidepot.rules import GAMES, Action, View
from sidepot.rules.positions import seat_positions

Row: TypeAlias = dict[str, Any]

_written = lru_cache(maxsize=4096)(write_cards)


def to_rows(hands: Hands, per: Literal["decision", "player"] = "decision") -> list[Row]:
    """A dict for each decision, or for each player in each hand. `hand` counts the hands from 1."""
    if per not in ("decision", "player"):
        raise InvalidError(f'rows are per "decision" or per "player", not {quoted(per)}')
    rows: list[Row] = []
    for number, played in enumerate(each_played(hands), 1):
        hand = RecordedHand(played)
        players = _player_rows(number, hand, seat_positions(played.hand.state.setup))
        rows += players if per == "player" else _decision_rows(hand, players)
    return rows


def _player_rows(number: int, hand: RecordedHand, positions: list[str]) -> list[Row]:
    shared = {"hand": number, "game": hand.game, "big_blind": hand.big_blind}
    board, winnings = _written(hand.board), hand.winnings
    return [
        {
            **shared,
            "seat": seat,
            "position": positions[seat],
            "player": player,
            "hole": _written(hole),
            "board": board,
            "stack": stack,
            "winnings": float(winnings[seat]) if winnings else math.nan,
        }
        for seat, (player, hole, stack) in enumerate(zip(hand.players, hand.holes, hand.starting_stacks, strict=True))
    ]


def _decision_rows(hand: RecordedHand, players: list[Row]) -> Iterator[Row]:
    streets = GAMES[hand.game].streets
    for view, action in hand.decisions():
        state, row = view.state, players[view.seat].copy()
        row["hole"] = _written(view.hole)
        row["board"] = _written(state.board)
        row["stack"] = state.round.stacks[view.seat]
        row["street"] = streets[state.street]
        row["live"] = len(state.round.live)
        row["pot"] = state.round.pot
        row["to_call"] = view.legal.to_call
        row["pot_odds"] = view.pot_odds
        row["action"] = _verb(view, action)
        row["to"] = action.to
        yield row


def _verb(view: View, action: Action) -> str:
    if action.kind == "call" and not view.to_call:
        return "check"
    return "bet" if action.kind == "raise" and not view.state.round.price else action.kind
