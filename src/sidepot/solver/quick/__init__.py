"""The quick solve: one street at a time, with exact holdings and real sizes there, and a reduced game after it.

`street.py` solves a street. `lookahead.py` plays the reduced game, on the buckets that `abstraction.py` makes, and
`blockers.py` corrects it for the cards that two hands can't share.
"""
