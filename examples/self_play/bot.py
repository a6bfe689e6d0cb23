"""The network in trained.npz, as a bot: `sidepot match examples/self_play/bot.py:Trained tight`."""

import numpy as np
from network import Array, features, forward

from sidepot.vector import policy_bot

with np.load("trained.npz") as file:
    WEIGHTS = dict(file)


def policy(observations: Array, masks: Array) -> Array:
    return np.exp(forward(WEIGHTS, features(observations), masks)[0])


Trained = policy_bot("Trained", policy, "nlhe", seats=2)
