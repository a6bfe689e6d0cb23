"""Sound play before the flop from the shipped charts alone, for any line, in a fraction of a millisecond.

`estimate.py` values a decision roughly, but from its real prices and ranges. `nearest.py` finds the most like it among
the charts' `decisions.py`, and what the same estimate misses there. `point.py` adds the two, and `narrowing.py` gives
each action its range.
"""
