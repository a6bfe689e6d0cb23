"""Evolved species."""

from sidepot.bots.bot import Bot

SPECIES: tuple[type[Bot], ...] = ()
