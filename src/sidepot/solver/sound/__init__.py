"""Sound play: one strategy for every hold'em decision, which the coach grades by and `nash` plays.

`hand.py` follows a hand from street to street, and gives each to its solver.
"""
