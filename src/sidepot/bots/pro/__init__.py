"""`pro`, the all-rounder who plays the person, and its forgetful twin."""

from sidepot.bots.pro.bot import Goldfish, Likeness, Pro

__all__ = ["Goldfish", "Likeness", "Pro"]
