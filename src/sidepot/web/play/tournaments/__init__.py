"""Tournaments: storing and directing them, their API, their lobby, and ranked sit-and-gos."""
