"""The heads-up opponents that play near an equilibrium."""

from sidepot.bots.nash.bot import Nash, NashFast, read_blueprint

__all__ = ["Nash", "NashFast", "read_blueprint"]
