"""Hands as rows, for pandas, Polars or a CSV file. Each column keeps one type, and none holds None."""

import math
from collections.abc import Iterator
from typing import Any, Literal, TypeAlias

from sidepot.cards.card import write_cards
from sidepot.errors import InvalidError, quoted
from sidepot.hands.recorded import Hands, RecordedHand, each_played
from sidepot.rules import Action, View
from sidepot.rules.positions import seat_positions

Row: TypeAlias = dict[str, Any]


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
    board, winnings = write_cards(hand.board), hand.winnings
    return [
        {
            **shared,
            "seat": seat,
            "position": positions[seat],
            "player": player,
            "hole": write_cards(hole),
            "board": board,
            "stack": stack,
            "winnings": float(winnings[seat]) if winnings else math.nan,
        }
        for seat, (player, hole, stack) in enumerate(zip(hand.players, hand.holes, hand.starting_stacks, strict=True))
    ]


def _decision_rows(hand: RecordedHand, players: list[Row]) -> Iterator[Row]:
    for view, action in hand.decisions():
        yield {
            **players[view.seat],
            "hole": write_cards(view.hole),
            "board": write_cards(view.board),
            "stack": view.stacks[view.seat],
            "street": view.state.game.streets[view.street],
            "live": len(view.live),
            "pot": view.pot,
            "to_call": view.to_call,
            "pot_odds": view.pot_odds,
            "action": _verb(view, action),
            "to": action.to,
        }


def _verb(view: View, action: Action) -> str:
    if action.kind == "call" and not view.to_call:
        return "check"
    return "bet" if action.kind == "raise" and not view.state.round.price else action.kind
