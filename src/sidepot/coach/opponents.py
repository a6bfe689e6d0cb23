"""Whom the coach asks about each seat: the bot itself, its stand-in, or Pro's model of a stranger."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sidepot.bots import Bot
from sidepot.bots.character import Character
from sidepot.bots.nash import NashFast
from sidepot.bots.nash.blueprints import books_cover
from sidepot.bots.policy import stated_odds
from sidepot.bots.pro import Likeness, Pro
from sidepot.bots.turn import guarded
from sidepot.cards.holdings import Holdings
from sidepot.errors import InvalidError, quoted
from sidepot.ranges.weighted import Odds
from sidepot.rules import Public, State, View


@dataclass(frozen=True)
class Opponent:
    name: str
    bot: Bot  # explains what has happened
    quick: Bot  # answers for what might
    guessed: bool  # its own odds are unknown


def meet(view: View, opponents: Sequence[Bot | None], stranger: Likeness | None = None) -> dict[int, Opponent]:
    """By seat, for everyone but the hero."""
    if isinstance(opponents, str) or len(opponents) != len(view.players):
        raise InvalidError(f"give a bot or None for each of the {len(view.players)} seats, your own included")
    met, stranger = {}, stranger or Likeness()
    for seat, bot in enumerate(opponents):
        if not (bot is None or isinstance(bot, Bot)):
            raise InvalidError(f"an opponent is an instance of Bot, or None, not {quoted(bot)}")
        if seat == view.seat:
            continue
        player = view.players[seat]
        plays = bot is not None and view.game in bot.games and len(view.players) <= bot.max_seats
        # At a full table Nash is sound play itself: there is nothing to read, and each question would cost a solve.
        sound = isinstance(bot, NashFast) and not bot.blueprint and not books_cover(view.state)
        if bot is None or not bot.pure or not plays or sound or isinstance(bot, Likeness):
            model = bot if isinstance(bot, Likeness) else stranger
            met[seat] = Opponent(player, model, model, True)
        else:
            quick = guarded(bot.name, bot.stand_in)
            name = player if player.startswith(bot.title) else bot.title  # a table has "Tight" and "Tight 2"
            met[seat] = Opponent(name, bot, quick if isinstance(quick, Bot) and quick.pure else bot, False)
    return met


def ask(bot: Bot, state: State, holdings: Holdings) -> Odds:
    """For the seat to act. Only a user's bot has its answer checked."""
    assert state.actor is not None
    if not isinstance(bot, Character):
        return stated_odds(bot, state, state.actor, holdings)
    actions, table = bot.policy(Public(state, state.actor), holdings)
    odds: Odds = {}
    for nth in np.flatnonzero(table.any(axis=0)).tolist():
        action, column = actions[nth], table[:, nth]
        odds[action] = odds[action] + column if action in odds else column
    return odds


def cost_of_asking(bot: Bot, holdings: Holdings, new_board: bool) -> float:
    """About how many microseconds `ask` takes. Work is counted and never timed, so that advice repeats exactly."""
    rows, cards = holdings.shape
    if type(bot).policy is Bot.policy:
        return float(100 + 15 * rows)
    if isinstance(bot, NashFast):
        return float(500 + 700 * new_board)
    if not isinstance(bot, Pro):
        return float(130 + rows * {2: 0.05, 4: 8 if new_board else 1, 5: 1}[cards])
    thinking = 400 if isinstance(bot, Likeness) else 2500
    return float(thinking + new_board * {2: 3500, 4: 10_000, 5: 0}[cards] + rows * {2: 0.05, 4: 8, 5: 1}[cards])
