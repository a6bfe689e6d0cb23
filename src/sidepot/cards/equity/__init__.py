"""How often a hand wins. `calculator.py` chooses among three ways to find out: matchups, the sweep and sampling."""
