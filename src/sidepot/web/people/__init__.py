"""Apps about a person: their account and how their table looks."""
