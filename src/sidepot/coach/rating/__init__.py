"""The rating of decisions, for people and for bots. Start at `rating.py`."""
