"""Commands for studying hands and spots."""
