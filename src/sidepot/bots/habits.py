"""What the built-in opponents have in common."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sidepot.bots.bot import Policy
from sidepot.rules import GAMES, Action, Public
from sidepot.rules.betting import Legal

HOLDEM = tuple(key for key, game in GAMES.items() if game.hole_cards == 2)
FOLD, CALL, RAISE = range(3)  # columns of odds


def tidy(public: Public | Legal, odds: NDArray[np.float64], raises: Sequence[Action]) -> Policy:
    """From odds for fold, call and each raise, a policy in which no action stands twice.

    Nobody folds when a check is free, and a raise that isn't allowed is a call.
    """
    wanted = [Action.fold() if public.to_call else Action.call(), Action.call(), *raises]
    actions = list(dict.fromkeys(wanted))
    if len(actions) == len(wanted):
        return actions, odds
    return actions, odds @ np.array([[mine == action for action in actions] for mine in wanted], np.float64)


def usual_raise(public: Public) -> Action:
    """Opens to three big blinds and one per limper, raises to three times the bet, bets two thirds of the pot."""
    price = public.state.round.price
    if public.street == 0 and price and not raises_this_street(public):
        limpers = sum([action.kind == "call" for _, _, action in public.history])
        return public.raise_near((3 + limpers) * price)
    return public.raise_near(3 * price) if price else public.raise_by_pot(2 / 3)


def raises_this_street(public: Public) -> int:
    """A street's first bet is no raise."""
    wagers = sum([street == public.street and action.kind == "raise" for street, _, action in public.history])
    return wagers if public.street == 0 else max(wagers - 1, 0)


def faces_overbet(public: Public) -> bool:
    """After the flop: has anyone bet or raised by more than the pot since this seat last acted?"""
    gathered, bets, found = public.pot - sum(public.bets), [0] * len(public.bets), False
    for street, seat, action in public.history:
        if street == public.street and action.answers == "bet":
            price = max(bets)
            if action.kind == "raise":
                found |= action.to - price > gathered + sum(bets) + price - bets[seat]
            if action.kind != "fold":
                bets[seat] = min(action.to or price, public.bets[seat])
            found &= seat != public.seat
    return found
