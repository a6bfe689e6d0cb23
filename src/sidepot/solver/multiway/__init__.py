"""One street's betting among two to ten players, by discounted CFR over 169 classes of hands.

`solved.py` solves a decision: `tree.py` lays out the betting, `payoffs.py` says what each ending pays, and `cfr.py` and
`leaves.py` are the kernels. The cards are `matchups.py`, and `realisation.py` stands for the later streets. The preflop
solver gives it the starting hands. After the flop, `point.py` gives it `buckets.py`, `street_tree.py` and
`later_streets.py`.
"""
