"""For reinforcement learning: thousands of tables stepped at once, and a bot made from what was learned."""

from sidepot.vector.tables import Step, Tables

__all__ = ["Step", "Tables"]
