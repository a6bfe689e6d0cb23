"""Hand evaluators for many hands at once. `cards/value.py` scores one."""
