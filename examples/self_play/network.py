"""A small network for heads-up hold'em. The same code runs on JAX's arrays to train, and on NumPy's to play."""

from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = Any  # NumPy's or JAX's
Weights: TypeAlias = dict[str, Array]

# Places in an observation: see docs/bots/pettingzoo.md.
BETTING, POT, TO_CALL, OWN_STACK = 260, 264, 265, 268

# Before any learning, as logarithms: fold, call, raise min, half pot, pot, all-in. Wild all-ins would drown the signal.
PRIOR = np.array([0, 0, -1.5, -0.5, -0.5, -4], np.float32)

RANKS = np.arange(13)
STRAIGHTS = np.array([np.isin(RANKS, np.arange(low, low + 5) % 13) for low in range(-1, 9)], np.float32).T


def features(observations: Array) -> Array:
    """What a player would notice. A network could find it all in the bare cards, but not in minutes."""
    xp = observations.__array_namespace__()
    cards = observations[:, : 4 * 52].reshape(-1, 4, 4, 13)  # by hole or street, suit and rank
    hole, board = cards[:, 0], cards[:, 1:].sum(axis=1)
    own_ranks, board_ranks = hole.sum(axis=1), board.sum(axis=1)
    own_suits, board_suits = hole.sum(axis=2), board.sum(axis=2)

    def at_least(numbers: Array, *steps: int) -> Array:
        return numbers[:, None] >= np.array(steps)

    parts = [at_least(own_suits.max(axis=1), 2), at_least(own_ranks.max(axis=1), 2)]
    for rank in (xp.where(own_ranks, RANKS, 0).max(axis=1), xp.where(own_ranks, RANKS, 12).min(axis=1)):
        matches = (board_ranks * (rank[:, None] == RANKS)).sum(axis=1)
        overcards = (board_ranks * (rank[:, None] < RANKS)).sum(axis=1)
        parts += [at_least(rank, *range(1, 13)), at_least(matches, 1, 2), at_least(overcards, 1, 2, 3)]
    for ranks, suits in [(own_ranks + board_ranks, own_suits + board_suits), (board_ranks, board_suits)]:
        runs = xp.minimum(ranks, 1) @ STRAIGHTS
        parts += [at_least((ranks >= 2).sum(axis=1), 1, 2), at_least(ranks.max(axis=1), 3, 4)]
        parts += [at_least(suits.max(axis=1), 3, 4, 5), at_least(runs.max(axis=1), 3, 4, 5)]
        parts += [at_least((runs >= 4).sum(axis=1), 2)]
    parts += [at_least(xp.where(board_ranks, RANKS, 0).max(axis=1), 8, 10, 12)]

    pot, to_call = observations[:, POT, None], observations[:, TO_CALL, None]
    parts += [observations[:, BETTING:], 1 + xp.log(pot) / 2, 2 * to_call / pot - 1]
    return xp.concatenate(parts, axis=1, dtype=np.float32)


def new_weights(sizes: list[int], random: np.random.Generator) -> Weights:
    """For layers of these sizes. The last starts near zero, so that play starts at the prior."""
    weights = {}
    for layer, (inputs, outputs) in enumerate(pairwise(sizes)):
        spread = 0.01 if layer == len(sizes) - 2 else (2 / inputs) ** 0.5
        weights[f"w{layer}"] = random.normal(0, spread, (inputs, outputs)).astype(np.float32)
        weights[f"b{layer}"] = np.zeros(outputs, np.float32)
    return weights


def forward(weights: Weights, inputs: Array, masks: Array) -> tuple[Array, Array]:
    """The logarithm of each action's probability, and the chips that the player can expect from here, in pots."""
    xp, outputs = inputs.__array_namespace__(), inputs
    for layer in range(len(weights) // 2):
        outputs = (xp.maximum(outputs, 0) if layer else outputs) @ weights[f"w{layer}"] + weights[f"b{layer}"]
    logits = xp.where(masks, outputs[:, 1:] + PRIOR, -1e9)
    logits -= logits.max(axis=1, keepdims=True)
    return logits - xp.log(xp.exp(logits).sum(axis=1, keepdims=True)), outputs[:, 0]
