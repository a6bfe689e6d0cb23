"""A hand's share of the pot. `calculator.py` chooses between counting (`exact/`) and sampling (`monte_carlo/`)."""
