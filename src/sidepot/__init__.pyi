from . import vector
from .arena.exploit import exploit
from .arena.match import match
from .arena.tournament import tournament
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
from .hands.dealing import deal
from .hands.histories import read_hands, write_hands
from .hands.recorded import RecordedHand
from .hands.rows import to_rows
from .hands.tracking import track_range
from .rules import Action, Public, View
from .rules.view import World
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
    "RecordedHand",
    "SidepotError",
    "Solution",
    "View",
    "World",
    "advise",
    "choose",
    "deal",
    "equity",
    "equity_by_holding",
    "evaluate",
    "evaluate_many",
    "exploit",
    "icm",
    "match",
    "outs",
    "potential_by_holding",
    "read_hands",
    "read_meter",
    "review_hand",
    "solve",
    "solve_preflop",
    "starting_equity",
    "strength_by_holding",
    "to_rows",
    "tournament",
    "track_range",
    "vector",
    "write_hands",
]
