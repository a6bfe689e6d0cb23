"""Solving a flop, turn or river, and reading the solution. Start at `solving.py`."""
