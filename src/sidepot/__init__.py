"""Poker: cards, rules and bots. The names in `__all__` are the public interface."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sidepot.arena.exploit import exploit
    from sidepot.arena.match import match
    from sidepot.bots import BOTS, Bot, BotError, choose
    from sidepot.bots.solving import solve
    from sidepot.cards.batch import evaluate_many
    from sidepot.cards.card import Card
    from sidepot.cards.equity.by_holding import equity_by_holding, strength_by_holding
    from sidepot.cards.equity.calculator import Equity, equity
    from sidepot.cards.equity.potential import potential_by_holding
    from sidepot.cards.equity.starting import starting_equity
    from sidepot.cards.holdings import HOLDINGS
    from sidepot.cards.outs import outs
    from sidepot.cards.ranges import Range
    from sidepot.cards.value import HandValue, evaluate
    from sidepot.coach.advice import advise
    from sidepot.coach.meter import read_meter
    from sidepot.coach.review import review_hand
    from sidepot.errors import IllegalError, InvalidError, SidepotError
    from sidepot.rules import Action, Public, View
    from sidepot.solver.solution import Solution

__version__ = "0.1.0"
__all__ = [
    "BOTS",
    "HOLDINGS",
    "Action",
    "Bot",
    "BotError",
    "Card",
    "Equity",
    "HandValue",
    "IllegalError",
    "InvalidError",
    "Public",
    "Range",
    "SidepotError",
    "Solution",
    "View",
    "advise",
    "choose",
    "equity",
    "equity_by_holding",
    "evaluate",
    "evaluate_many",
    "exploit",
    "match",
    "outs",
    "potential_by_holding",
    "read_meter",
    "review_hand",
    "solve",
    "starting_equity",
    "strength_by_holding",
]

# Loaded on first use, so that the command line starts without NumPy and Numba.
_HOMES = {
    "arena.exploit": ["exploit"],
    "arena.match": ["match"],
    "bots": ["BOTS", "Bot", "BotError", "choose"],
    "bots.solving": ["solve"],
    "cards.batch": ["evaluate_many"],
    "cards.card": ["Card"],
    "cards.equity.calculator": ["Equity", "equity"],
    "cards.equity.by_holding": ["equity_by_holding", "strength_by_holding"],
    "cards.equity.potential": ["potential_by_holding"],
    "cards.equity.starting": ["starting_equity"],
    "cards.holdings": ["HOLDINGS"],
    "cards.outs": ["outs"],
    "cards.ranges": ["Range"],
    "cards.value": ["HandValue", "evaluate"],
    "coach.advice": ["advise"],
    "coach.meter": ["read_meter"],
    "coach.review": ["review_hand"],
    "errors": ["IllegalError", "InvalidError", "SidepotError"],
    "rules": ["Action", "Public", "View"],
    "solver.solution": ["Solution"],
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"sidepot.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'sidepot' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
