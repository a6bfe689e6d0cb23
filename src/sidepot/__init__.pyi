from .arena.exploit import exploit
from .arena.match import match
from .bots import BOTS, Bot, BotError, choose
from .bots.solving import solve
from .cards.card import Card
from .cards.equity.by_holding import equity_by_holding, strength_by_holding
from .cards.equity.calculator import Equity, equity
from .cards.equity.outs import outs
from .cards.equity.potential import potential_by_holding
from .cards.evaluators.batch import evaluate_many
from .cards.holdings import HOLDINGS
from .cards.ranges import Range
from .cards.starting_hands import starting_equity
from .cards.value import HandValue, evaluate
from .coach.advice import advise
from .coach.grades import review_hand
from .coach.meter import read_meter
from .errors import IllegalError, InvalidError, SidepotError
from .rules import Action, Public, View
from .solver.icm import icm
from .solver.postflop.solution import Solution
from .solver.preflop.solution import PreflopSolution, solve_preflop

__version__: str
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
    "PreflopSolution",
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
    "icm",
    "match",
    "outs",
    "potential_by_holding",
    "read_meter",
    "review_hand",
    "solve",
    "solve_preflop",
    "starting_equity",
    "strength_by_holding",
]
