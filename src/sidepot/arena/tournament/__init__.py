"""Many tournaments among bots, for each one's return on its buy-ins. Start at `run.py`."""

from sidepot.arena.tournament.run import tournament

__all__ = ["tournament"]
