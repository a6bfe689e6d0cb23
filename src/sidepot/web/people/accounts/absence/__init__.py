"""Guests who stay away: each visit is noted, and those who have gone are erased."""
