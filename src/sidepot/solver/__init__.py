"""The solvers, built from `core/`, and sound play, which gives each decision to one. Start at `sound/hand.py`."""
