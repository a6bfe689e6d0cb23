"""Hands for Python programs: dealt to order, read and written, as rows, and with a bot's range."""
