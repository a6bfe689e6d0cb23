"""Learns heads-up no-limit hold'em by self-play, with PPO in JAX, and then plays the result against `tight`.

Needs sidepot's `jax` extra. It writes trained.npz in the current folder.
"""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple, TypeAlias, TypeVar

import jax
import jax.numpy as jnp
import numpy as np
import optax
from network import OWN_STACK, POT, PRIOR, Array, Weights, features, forward, new_weights

from sidepot.vector import Step, Tables

TABLES, STEPS, BATCH = 2048, 32, 2048
WAIT = 12  # steps, by which nearly every hand has ended
STACK = 100  # big blinds
HIDDEN = [128, 64]
LEARNING_RATE = 4e-3
CLIP = 0.2
TRACE = 0.3  # the lambda of the advantages
NOISY_POT = 30  # big blinds
# In plain self-play each strategy only beats the last, in circles. So the network is pulled towards a running average
# of itself, as in magnetic mirror descent, and a little towards the prior. The average is the result.
AVERAGE_PULL, PRIOR_PULL = 0.1, 0.01  # pots
MEMORY = 0.05  # of the average, as a share of the training time

OPTIMISER = optax.chain(optax.clip_by_global_norm(1.0), optax.scale_by_adam())


class Decisions(NamedTuple):
    inputs: Array
    masks: Array
    actions: Array
    log_odds: Array  # of the action taken
    values: Array  # as the average forecasts them, in pots
    usual: Array  # the average's log odds of every action


class Outcomes(NamedTuple):
    """In pots, and NaN where the hand has yet to end."""

    # What the seat went on to gain. Forecasts learn from this alone: as pots grow, learning from each other diverges.
    returns: Array
    advantages: Array  # of the action over the forecast, by generalised advantage estimation
    trust: Array  # a small pot's return is mostly noise


Columns = TypeVar("Columns", Decisions, Outcomes)
Turn: TypeAlias = tuple[Step, Decisions, Step]  # before and after


@jax.jit
def act(weights: Weights, average: Weights, observations: Array, masks: Array, noise: Array) -> Decisions:
    inputs = features(observations)
    log_odds, _ = forward(weights, inputs, masks)
    usual, values = forward(average, inputs, masks)
    actions = jnp.argmax(log_odds + noise, axis=1)  # with Gumbel noise, that is a draw from the odds
    return Decisions(inputs, masks, actions, _of_each(log_odds, actions), values, usual)


def self_play(
    tables: Tables, current: Callable[[], tuple[Weights, Weights]], random: np.random.Generator
) -> Iterator[tuple[Decisions, Outcomes]]:
    """The network plays both seats. Gives decisions a little after they are made, with how each turned out."""
    step = tables.reset()
    turns: list[Turn] = []
    while True:
        while len(turns) < STEPS + WAIT:
            noise = random.gumbel(size=step.mask.shape).astype(np.float32)
            decisions = jax.device_get(act(*current(), step.observation, step.mask, noise))
            before, step = step, tables.step(decisions.actions)
            turns.append((before, decisions, step))
        yield joined([decisions for _, decisions, _ in turns[:STEPS]]), outcomes_of(turns)
        del turns[:STEPS]


def outcomes_of(turns: list[Turn]) -> Outcomes:
    """Works back through the turns, and gives those of the first STEPS."""
    outcomes, table = [], np.arange(TABLES)
    # By table and seat, in big blinds: the hand's reward, and that blended with the seat's later forecasts of it.
    rewards, blended = np.full((2, TABLES, 2), np.nan, np.float32)
    for before, decisions, after in reversed(turns):
        rewards[after.done] = blended[after.done] = after.rewards[after.done]
        own, pot = (table, before.seat), 2 * STACK * before.observation[:, POT]
        paid = STACK - 2 * STACK * before.observation[:, OWN_STACK]
        forecast = decisions.values * pot - paid
        surprise = blended[own] - forecast
        outcomes.append(Outcomes((rewards[own] + paid) / pot, surprise / pot, pot / (pot + NOISY_POT)))
        blended[own] = forecast + TRACE * surprise
    return joined(outcomes[::-1][:STEPS])


def joined(parts: list[Columns]) -> Columns:
    return jax.tree.map(lambda *columns: np.concatenate(columns), *parts)


def loss(weights: Weights, old: Decisions, outcomes: Outcomes) -> Array:
    log_odds, values = forward(weights, old.inputs, old.masks)
    ratio = jnp.exp(_of_each(log_odds, old.actions) - old.log_odds)
    gain = jnp.minimum(ratio * outcomes.advantages, jnp.clip(ratio, 1 - CLIP, 1 + CLIP) * outcomes.advantages)
    straying = AVERAGE_PULL * (log_odds - old.usual) + PRIOR_PULL * (log_odds - PRIOR)
    divergence = (jnp.exp(log_odds) * straying).sum(axis=1)
    error = outcomes.trust * (values - outcomes.returns) ** 2
    return (error - gain + divergence).mean()


@jax.jit
def learn(
    weights: Weights, state: optax.OptState, rate: float, old: Decisions, outcomes: Outcomes
) -> tuple[Weights, Array]:
    changes, state = OPTIMISER.update(jax.grad(loss)(weights, old, outcomes), state)
    return jax.tree.map(lambda weight, change: weight - rate * change, weights, changes), state


def _of_each(table: Array, actions: Array) -> Array:
    return jnp.take_along_axis(table, actions[:, None], axis=1)[:, 0]


def train(seconds: float, seed: int) -> Weights:
    tables, random = Tables(TABLES, "nlhe", seats=2, stack=STACK, seed=seed), np.random.default_rng(seed)
    inputs = features(tables.reset().observation).shape[1]
    weights = new_weights([inputs, *HIDDEN, 1 + len(tables.action_names)], random)
    average, state = weights, OPTIMISER.init(weights)
    games = self_play(tables, lambda: (weights, average), random)
    began, left, played = time.monotonic(), 1.0, 0
    while left > 0:
        decisions, outcomes = next(games)
        known = random.permutation(np.flatnonzero(~np.isnan(outcomes.returns)))
        for rows in known[: len(known) // BATCH * BATCH].reshape(-1, BATCH):
            batch = jax.tree.map(itemgetter(rows), (decisions, outcomes))
            weights, state = learn(weights, state, LEARNING_RATE * left, *batch)
        before, left = left, max(1 - (time.monotonic() - began) / seconds, 0)
        average = optax.incremental_update(weights, average, min((before - left) / MEMORY, 1))
        played += TABLES * STEPS
        print(f"\r{played:,} decisions, {left * seconds:.0f} s left ", end="", file=sys.stderr)
    print(file=sys.stderr)
    return average


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="of training")
    parser.add_argument("--hands", type=int, default=20_000, help="in the match")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not (0 < options.minutes < np.inf and options.hands > 0 and options.seed >= 0):
        parser.error("--minutes and --hands must be above 0, and --seed 0 or more")
    np.savez("trained.npz", **train(60 * options.minutes, options.seed))
    bot = f"{Path(__file__).with_name('bot.py')}:Trained"
    match = ["match", bot, "tight", f"--hands={options.hands}", f"--seed={options.seed}"]
    sys.exit(subprocess.call([sys.executable, "-m", "sidepot", *match]))
