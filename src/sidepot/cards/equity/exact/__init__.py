"""Equity by counting every deal."""
