"""Bots against bots: matches, leagues, the exploiter, and the protocols of other programs."""
