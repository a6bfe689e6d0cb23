"""For reinforcement learning: thousands of tables stepped at once, and a bot made from what was learned."""

from sidepot.vector.tables import Step, Tables
from sidepot.vector.trained import policy_bot

__all__ = ["Step", "Tables", "policy_bot"]
