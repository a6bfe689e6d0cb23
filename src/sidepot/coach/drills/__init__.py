"""Puzzles: a decision to make again, ready-made questions, and when each mistake comes back."""
