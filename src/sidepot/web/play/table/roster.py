"""The opponents as pages offer them: by family, and the easiest of each first."""

from dataclasses import dataclass
from typing import Any

from sidepot.bots import BOTS, Bot
from sidepot.bots.bayesian import BAYESIANS
from sidepot.bots.character import Character
from sidepot.bots.evolved import SPECIES
from sidepot.bots.evolved.agent import Agent
from sidepot.bots.low_stakes import LOW_STAKES
from sidepot.bots.nash import Nash, NashFast
from sidepot.bots.observer import Observer
from sidepot.rules import Game
from sidepot.web.core.portraits import portrait


@dataclass(frozen=True)
class Family:
    title: str
    about: str
    featured: bool = False  # unfolded from the start, in the form for a new game


OWN = Family("Made here", "Brought by this room’s host.", featured=True)
OBSERVERS = Family("The professionals", "They study you, and remember it next game.", featured=True)
SOLVERS = Family("The game theorists", "They aim to have no leak, and never adapt.", featured=True)
LOCALS = Family("The locals", "The people you meet at low stakes, each with a leak to find.", featured=True)
REGULARS = Family("The regulars", "One plain rule each, followed to the letter.", featured=True)
BAYESIAN = Family("The Bayesians", "One sense of a hand’s strength, in several tempers.")
EVOLVED = Family("The evolved", "Neural networks, bred by playing each other.")
DRAWERS = Family("The draw players", "They play five-card draw only.")


def roster() -> dict[Family, list[dict[str, Any]]]:
    """Families with nobody in them are left out."""
    families: dict[Family, list[dict[str, Any]]] = {
        family: [] for family in (OWN, LOCALS, OBSERVERS, SOLVERS, REGULARS, BAYESIAN, EVOLVED, DRAWERS)
    }
    for bot in sorted(BOTS.values(), key=lambda bot: (bot.difficulty is None, bot.difficulty)):
        shown = {key: getattr(bot, key) for key in ("name", "title", "description", "difficulty", "games", "max_seats")}
        families[_family(bot)].append(shown | {"portrait": portrait(bot.name)})
    return {family: bots for family, bots in families.items() if bots}


def opponents_for(game: Game, seats: int) -> list[dict[str, Any]]:
    """Those who can sit at such a table, each with its family's title."""
    return [
        bot | {"family": family.title}
        for family, bots in roster().items()
        for bot in bots
        if game.key in bot["games"] and seats <= bot["max_seats"]
    ]


def _family(bot: type[Bot]) -> Family:
    if bot in LOW_STAKES:
        return LOCALS
    if bot in BAYESIANS:
        return BAYESIAN
    if bot in SPECIES:
        return EVOLVED
    if bot in (Nash, NashFast):
        return SOLVERS
    if issubclass(bot, Agent | NashFast):  # its class is made here, from the host's file
        return OWN
    if issubclass(bot, Observer):
        return OBSERVERS
    if not (issubclass(bot, Character) and bot.__module__.startswith("sidepot.")):
        return OWN
    return DRAWERS if bot.games == ("draw",) else REGULARS
