"""Poker: cards, rules and bots. The names in `__init__.pyi` are the public interface."""

import lazy_loader

__version__ = "0.2.0"

# Loaded on first use, so that the command line starts without NumPy and Numba.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
