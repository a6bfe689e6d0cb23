"""Commands for running a room."""
