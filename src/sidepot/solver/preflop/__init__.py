"""The preflop solver: discounted CFR over the 169 starting hands, for two to ten players.

`point.py` follows any real line, and is where the coach and the bots come in. It reads `charts.py` where one fits, and
else `solved.py` solves the decision: `menu.py` and `tree.py` lay out the betting, `payoffs.py` says what each ending
pays, and `cfr.py` and `leaves.py` are the kernels. `realisation.py` stands for all play after the flop.
"""
