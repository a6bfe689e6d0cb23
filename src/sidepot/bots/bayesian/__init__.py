"""The Bayesian personalities."""

from sidepot.bots.bot import Bot

BAYESIANS: tuple[type[Bot], ...] = ()
