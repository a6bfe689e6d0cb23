"""The species that ship. Their files are as `sidepot evolve` wrote them, and hold the command."""

from pathlib import Path
from typing import ClassVar

from sidepot.bots.evolved.agent import Agent
from sidepot.bots.evolved.file import read_agent

FOLDER = Path(__file__).with_name("champions")


class Species(Agent):
    niche: ClassVar[str]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        champion = read_agent(FOLDER / f"{cls.niche}.json")
        cls.genome, cls.tells = champion.genome, champion.tells


class Rock(Species):
    """Evolved to sit and wait: plays few hands, and seldom bets without a good one."""

    niche = "tight-passive"


class Hunter(Species):
    """Evolved to pick its moment: plays few hands, and then would rather raise or fold than call."""

    niche = "tight-aggressive"


class Station(Species):
    """Evolved to come along: limps into many pots, checks and calls, and lets you do the betting."""

    niche = "loose-passive"


class Maniac(Species):
    """Evolved to attack: plays nearly half its hands, and after the flop bets about as often as not."""

    niche = "loose-aggressive"
