"""Asking a pure bot what it would do with many holdings. The exploiter, the coach and the solver's locks all do."""

import numpy as np

from sidepot.bots.bot import Bot
from sidepot.bots.turn import bot_fault, guarded
from sidepot.cards.card import DECK, write_cards
from sidepot.cards.holdings import Holdings
from sidepot.errors import IllegalError, quoted
from sidepot.ranges.weighted import Odds
from sidepot.rules import Action, Public, State, View


def stated_odds(bot: Bot, state: State, seat: int, holdings: Holdings) -> Odds:
    """The bot's policy, checked: a column of odds for each action that some holding takes."""
    answer = guarded(bot.name, bot.policy, Public(state, seat), holdings.copy())
    try:
        actions, table = list(answer[0]), np.asarray(answer[1], np.float64)
        fits = table.shape == (len(holdings), len(actions)) and all(isinstance(action, Action) for action in actions)
    except (TypeError, ValueError, LookupError):
        fits = False
    if not fits:
        shape = f"{bot.name}'s policy must give a list of actions and a row of odds for each holding"
        raise bot_fault(shape, f"{shape}, not {quoted(answer)}")
    totals = table.sum(axis=1)
    if len(wrong := np.flatnonzero(~((table >= 0).all(axis=1) & (abs(totals - 1) <= 1e-4)))):
        raise bot_fault(
            f"{bot.name} gave odds that are not probabilities with a sum of 1",
            f"{bot.name}'s odds for {_written(holdings, wrong[0])} are not probabilities with a sum of 1: "
            f"{quoted(table[wrong[0]].tolist(), 120)}",
        )
    odds: Odds = {}
    for action, column in zip(actions, table.T / totals, strict=True):
        if column.any():
            try:
                View(state, seat, ()).require_legal(action)
            except IllegalError as error:
                details = f'{bot.name} would choose "{action}" with {_written(holdings, column.argmax())}, but {error}'
                raise bot_fault(f"{bot.name} would choose an illegal action", details) from None
            odds[action] = odds.get(action, 0.0) + column
    return odds


def _written(holdings: Holdings, row: np.intp) -> str:
    return write_cards(tuple(DECK[card] for card in holdings[row].tolist()))
