"""The Poker Hand History format. Start at `codec.py`."""
