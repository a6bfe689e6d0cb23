"""Ranges as nash keeps them, and the answer to a bet that no blueprint covers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import Cards, mask_of
from sidepot.cards.equity.by_holding import equity_by_holding
from sidepot.cards.grid import CELL
from sidepot.cards.hand_classes.percentiles import percentiles
from sidepot.cards.holdings import MASKS, Weights
from sidepot.cards.starting_hands import starting_equity
from sidepot.rules import Action, Public, State

_SURPRISE = 0.001  # the other player may do anything with any hand this often, so no action leaves an empty range
_LEAST_ODDS = 0.005  # anything rarer is left over from the first iterations of a solve
_BOARDS = 400  # sampled, before the flop
_MARGIN = 1.15  # over the pot odds, where there is betting to come
_VALUE, _MOST_RAISES = 0.74, 0.7  # the equity at which raising begins. Even the best hands also call


class MixedAction(NamedTuple):
    actions: tuple[Action, ...]
    odds: Weights  # by action and holding


def scaled(weights: Weights) -> Weights:
    return np.asarray(weights / weights.sum())


def cleaned(weights: NDArray[np.floating]) -> Weights:
    """Odds by action and holding, without the rarest."""
    kept = np.where(weights < _LEAST_ODDS * weights.sum(axis=0), 0.0, weights.astype(np.float64))
    return np.asarray(kept / kept.sum(axis=0))


def narrowed(weights: Weights, odds: Weights) -> Weights:
    """The other player's range, after an action that has these odds."""
    return scaled(weights * (odds + _SURPRISE))


def floored(weights: Weights, board: Cards, floor: float) -> Weights:
    """A range on this board, of which the share `floor` is any two cards."""
    possible = MASKS & mask_of(board) == 0
    return scaled(scaled((weights + 1e-30) * possible) * (1 - floor) + floor * possible / possible.sum())


def wary_equity(state: State, against: Weights) -> Weights:
    """Each holding's, against a range. The larger the bet faced, the stronger that is read."""
    public, board = Public(state, state.round.queue[0]), state.board
    if board:
        places, beats = percentiles(mask_of(board), len(board))
        strength = beats[places]
    else:
        strength = np.searchsorted(np.sort(starting_equity()), starting_equity(), side="right") / len(MASKS)
    share = public.pot_odds / max(1 - 2 * public.pot_odds, 0.02)
    against = floored(against, board, 0.05)
    against = against + scaled(against * (strength / strength[against > 0].max()) ** (2 * share))
    equity = np.nan_to_num(equity_by_holding(against, board, boards=None if board else _BOARDS))
    return equity if board else (np.bincount(CELL, equity) / np.bincount(CELL))[CELL]


def calls_by_price(state: State, equity: Weights) -> Weights:
    """Each holding's odds of calling."""
    betting_on = len(state.board) < 5 and state.round.play(Action.call()).contested
    price = Public(state, state.round.queue[0]).pot_odds * (_MARGIN if betting_on else 1)
    return np.clip(0.5 + 20 * (equity - price), 0, 1)


def raises_for_value(equity: Weights) -> Weights:
    """Each holding's odds of betting or raising."""
    return np.clip(10 * (equity - _VALUE), 0, _MOST_RAISES)
