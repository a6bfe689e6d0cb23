"""One spot's equity in all, by holding and by next card, within a second or two."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sidepot.cards.card import DECK
from sidepot.cards.equity.by_holding import shares_by_holding
from sidepot.cards.equity.calculator import Equity, equity, work_out
from sidepot.cards.equity.outs import Outs, outs
from sidepot.cards.equity.spot import EquitySpot
from sidepot.cards.grid import cell_means, holding_name
from sidepot.cards.holdings import Weights
from sidepot.errors import IllegalError, InvalidError

_SWEPT = 30_000  # boards times opponents
_NEXT_CARD_SECONDS = 0.015
_NEXT_CARD_TRIALS = 80_000


@dataclass(frozen=True, slots=True)
class Breakdown:
    result: Equity
    by_cell: list[float | None]  # every holding that the player could have, in their range or not
    by_holding: dict[str, float]
    by_cell_exact: bool
    by_next_card: dict[str, list[float]]
    by_next_card_exact: bool
    outs: Outs | None


def break_down(hands: Sequence[str], board: str, dead: str, player: int) -> Breakdown:
    """`player` counts from 0. It takes one core, and always gives the same answer."""
    result = equity(hands, board, dead, threads=1, seed=0)
    spot = EquitySpot.read(hands, board, dead)
    if not 0 <= player < len(hands):
        raise InvalidError(f"there is no player {player + 1}")
    shares, shares_exact = _by_holding(hands, spot, player)
    next_cards = _by_next_card(hands, spot) if spot.to_come else {}
    hole = spot.seats[player].cards
    return Breakdown(
        result,
        cell_means(shares),
        {holding_name(holding): float(shares[holding]) for holding in np.flatnonzero(~np.isnan(shares)).tolist()},
        shares_exact,
        {card: answer.equity for card, answer in next_cards.items()},
        all(answer.exact for answer in next_cards.values()),
        outs(hole, spot.board) if hole and len(spot.board) in (3, 4) else None,
    )


def _by_holding(hands: Sequence[str], spot: EquitySpot, player: int) -> tuple[Weights, bool]:
    # Read again without the player's own cards, which the others may hold once the player doesn't.
    seats = EquitySpot.read([*hands[:player], *hands[player + 1 :], "random"], spot.board, spot.dead).seats[:-1]
    against = [seat.by_holding for seat in seats]
    return shares_by_holding(against, spot.board, spot.dead, _SWEPT // len(seats), seed=0, threads=1)


def _by_next_card(hands: Sequence[str], spot: EquitySpot) -> dict[str, Equity]:
    answers = {}
    for card in DECK:
        try:
            after = EquitySpot.read(hands, (*spot.board, card), spot.dead)
            answers[str(card)] = work_out(after, _NEXT_CARD_SECONDS, _NEXT_CARD_TRIALS, threads=1, seed=0)
        except IllegalError:
            continue  # somebody must hold this card
    return answers
