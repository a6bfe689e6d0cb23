"""Commands for playing in a terminal."""
