"""The one rules engine: games, betting, pots, showdown, views, and a table that plays hand after hand."""

from sidepot.rules.action import FACES, Action
from sidepot.rules.dealer import Dealer
from sidepot.rules.events import Act, DealBoard, DealHole, Event, Forfeit, Muck, Show
from sidepot.rules.games import GAMES, Game, find_game
from sidepot.rules.hand import Hand
from sidepot.rules.public import Public
from sidepot.rules.setup import Rules, Setup
from sidepot.rules.state import State
from sidepot.rules.table import Stakes, Table
from sidepot.rules.view import View

__all__ = [
    "FACES",
    "GAMES",
    "Act",
    "Action",
    "DealBoard",
    "DealHole",
    "Dealer",
    "Event",
    "Forfeit",
    "Game",
    "Hand",
    "Muck",
    "Public",
    "Rules",
    "Setup",
    "Show",
    "Stakes",
    "State",
    "Table",
    "View",
    "find_game",
]
