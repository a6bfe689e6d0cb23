"""Learning environments, with random legal actions: `Tables` and PettingZoo, beside OpenSpiel, RLCard and pokers.

All play heads-up no-limit at 100 big blinds, and observe each decision. pokers has no observation vector, so it is
spared that work. Choosing the actions is timed too. An argument scales the work, as in `environments.py 0.1`.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

import numpy as np
import pokers
import pyspiel
import rlcard
from _race import best_times, processor, report

from sidepot.kernels.threads import all_cores
from sidepot.pettingzoo import env
from sidepot.vector import Tables

SCALE = float(sys.argv[1]) if sys.argv[1:] else 1
TABLES, SHARED_TABLES = 4096, 16_384
SIX_HANDED_TARGET = 500_000  # hands a second

Rival = Callable[[], int]  # plays for a while, and says how many decisions or hands that was


def vector(count: int, seats: int = 2, threads: int = 1, observe: bool = True, hands: bool = False) -> Rival:
    tables, steps = Tables(count, "nlhe", seats, threads=threads, observe=observe), int(SCALE * 4e6 / count)

    def play() -> int:
        step, ended = tables.reset(seed=1), 0
        for _ in range(steps):
            step = tables.step(tables.random_actions())
            ended += np.count_nonzero(step.done)
        return ended if hands else steps * count

    return play


def pettingzoo() -> Rival:
    table = env("nlhe", 2)

    def play() -> int:
        random, decisions = Random(1), 0
        table.reset(seed=1)
        for _ in range(int(SCALE * 2000)):
            for _ in table.agent_iter():
                seen, _, over, _, _ = table.last()
                table.step(None if over else random.choice(seen["action_mask"].nonzero()[0]))
                decisions += not over
            table.reset()
        return decisions

    return play


def open_spiel() -> Rival:
    game = pyspiel.load_game(
        "universal_poker(betting=nolimit,numPlayers=2,numRounds=4,blind=100 50,firstPlayer=2 1 1 1,numSuits=4,"
        "numRanks=13,numHoleCards=2,numBoardCards=0 3 1 1,stack=10000 10000,bettingAbstraction=fchpa)"
    )

    def play() -> int:
        random, decisions = Random(1), 0
        for _ in range(int(SCALE * 5000)):
            state = game.new_initial_state()
            while not state.is_terminal():
                if not state.is_chance_node():
                    state.observation_tensor()
                    decisions += 1
                state.apply_action(random.choice(state.legal_actions()))
            state.returns()
        return decisions

    return play


def rl_card() -> Rival:
    table = rlcard.make("no-limit-holdem", {"chips_for_each": 200})

    def play() -> int:
        random, decisions = Random(1), 0
        table.seed(1)
        for _ in range(int(SCALE * 2000)):
            state, _ = table.reset()
            while not table.is_over():
                state, _ = table.step(random.choice(list(state["legal_actions"])))
                decisions += 1
            table.get_payoffs()
        return decisions

    return play


def rust_pokers() -> Rival:
    def play() -> int:
        random, decisions = Random(1), 0
        for seed in range(int(SCALE * 20_000)):
            state = pokers.State.from_seed(n_players=2, button=0, sb=0.5, bb=1, stake=100, seed=seed)
            while not state.final_state:
                kind = random.choice(state.legal_actions)
                chips = 0
                if kind == pokers.ActionEnum.Raise:  # by the pot or all-in: a bet of more than the stack ends its hand
                    player = state.players_state[state.current_player]
                    chips = min(state.pot, player.stake + player.bet_chips - state.min_bet)
                state = state.apply_action(pokers.Action(kind, chips))
                decisions += 1
            assert state.status == pokers.StateStatus.Ok
        return decisions

    return play


@contextmanager
def silenced() -> Iterator[None]:
    """pokers prints every showdown, from Rust."""
    sys.stdout.flush()
    screen = os.dup(1)
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), 1)
        try:
            yield
        finally:
            os.dup2(screen, 1)
            os.close(screen)


def rates(*rivals: Rival) -> list[float]:
    """Each is seeded, and so does the same work in every run."""
    with silenced():
        return [rival() / seconds for rival, seconds in zip(rivals, best_times(*rivals), strict=True)]


print(processor())
ours, zoo, *theirs = rates(vector(TABLES), pettingzoo(), open_spiel(), rl_card(), rust_pokers())
peers = dict(zip(("OpenSpiel", "RLCard", "pokers"), theirs, strict=True))
everyone = ", ".join(f"{name} {rate:,.0f}" for name, rate in peers.items())
met = [
    report("Tables", f"{ours:,.0f} decisions/s", everyone, ours / max(theirs), 10),
    report("PettingZoo", f"{zoo:,.0f} decisions/s", f"RLCard {peers['RLCard']:,.0f}", zoo / peers["RLCard"], 2),
]
(six,) = rates(vector(TABLES, seats=6, observe=False, hands=True))
print(f"Six-handed, without observations: {six:,.0f} hands/s (target {SIX_HANDED_TARGET:,})")
met.append(six >= SIX_HANDED_TARGET)
if all_cores() > 1:
    one, two = rates(vector(SHARED_TABLES), vector(SHARED_TABLES, threads=2))
    work = f"{SHARED_TABLES:,} tables on two cores"
    met.append(report(work, f"{two:,.0f} decisions/s", f"one core {one:,.0f}", two / one, 1.7))
sys.exit(not all(met))
