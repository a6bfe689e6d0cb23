"""The Bayesian players: four personalities and a novice, with one learned sense of strength."""

from sidepot.bots.bayesian.novice import Novice
from sidepot.bots.bayesian.personalities import AggressiveLoose, AggressiveTight, ConservativeLoose, ConservativeTight
from sidepot.bots.bot import Bot

BAYESIANS: tuple[type[Bot], ...] = (AggressiveLoose, AggressiveTight, ConservativeLoose, ConservativeTight, Novice)
