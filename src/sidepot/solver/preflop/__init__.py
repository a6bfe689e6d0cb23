"""The preflop solver: discounted CFR over the 169 starting hands, for two to ten players.

`point.py` follows any real line, and is where the coach and the bots come in. It reads a `chart.py` where one fits, and
else `solver.multiway` solves the decision, with the betting of `menu.py` and `tree.py` and the cards of `matchups.py`.
`realisation.py` stands for all play after the flop.
"""
