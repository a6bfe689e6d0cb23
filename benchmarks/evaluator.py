"""`evaluate_many` on random seven-card hands, beside pkrbot, on one core."""

import sys
from collections import deque

import numpy as np
import pkrbot
from _race import best_times, processor, report

from sidepot import Card, evaluate_many

hands = np.random.default_rng(0).random((500_000, 52)).argsort(axis=1)[:, :7].astype(np.uint8)
deck = [pkrbot.Card(str(Card(card))) for card in range(52)]
theirs = [[deck[card] for card in hand] for hand in hands[:100_000].tolist()]

our_time, their_time = best_times(
    lambda: evaluate_many(hands), lambda: deque(map(pkrbot.evaluate, theirs), maxlen=0), runs=25
)
our_rate, their_rate = len(hands) / our_time / 1e6, len(theirs) / their_time / 1e6
print(processor())
sys.exit(not report("evaluate_many", f"{our_rate:.0f} M/s", f"pkrbot {their_rate:.1f} M/s", our_rate / their_rate, 40))
