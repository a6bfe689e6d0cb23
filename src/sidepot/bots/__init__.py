"""The opponents, and the interface that they share with users' bots."""

from sidepot.bots.bot import Bot, BotError
from sidepot.bots.registry import BOTS, DEFAULT_LINEUP, find_bot, usual_lineup
from sidepot.bots.turn import choose, odds_of

__all__ = ["BOTS", "DEFAULT_LINEUP", "Bot", "BotError", "choose", "find_bot", "odds_of", "usual_lineup"]
