"""Solving a spot: iterating until it is good enough, or is told to stop."""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from itertools import chain
from typing import NamedTuple

import numpy as np

from sidepot.cards.equity.exact.sweep import unblocked_weight
from sidepot.errors import InvalidError, quoted
from sidepot.kernels.jit import compiling_time
from sidepot.kernels.threads import all_cores
from sidepot.solver.core.layout import GameLayout
from sidepot.solver.core.memory import has_room, require_room
from sidepot.solver.postflop.lines import Place
from sidepot.solver.postflop.locks import ByHand, Lock, Player, locks_by_hand, locks_to_player, placed_locks
from sidepot.solver.postflop.quick_node import QuickGame, street_solver
from sidepot.solver.postflop.solution import Solution
from sidepot.solver.postflop.spot import Spot
from sidepot.solver.quick.street import StreetSolver

MAX_ITERATIONS = 5000
_LONGEST_GAP = 25  # iterations between best responses, or a tenth of those so far


class Progress(NamedTuple):
    memory: int  # bytes
    iterations: int  # 0 before the first, and while a bot is asked for its strategy
    exploitability: float  # in percent of the pot, when last measured. Infinite until then
    share: float  # a guess at how much is done, from 0 to 1


# Called first with the memory needed, and then often. Returning True stops the solve with what it has.
Watcher = Callable[[Progress], bool | None]


def solve_spot(
    spot: Spot,
    target: float = 0.5,
    *,
    iterations: int = MAX_ITERATIONS,
    threads: int | None = None,
    memory: float | None = None,
    locks: ByHand | None = None,
    players: Mapping[int, Player] | None = None,
    progress: Watcher = lambda _: None,
    quick: bool = False,
) -> Solution:
    """`players` holds a side, 0 or 1, to a policy."""
    if not 0 <= target < math.inf:
        raise InvalidError(f"the target is a percentage of the pot, from 0 up, not {quoted(target)}")
    if iterations < 1 or (threads is not None and threads < 1):
        raise InvalidError("iterations and threads must be at least 1")
    if quick and players:
        raise InvalidError("a quick solve can't hold a player to a bot, which plays later streets too: solve exactly")
    if quick:
        return _solve_quickly(spot, iterations, memory, locks or {}, progress)
    began, threads, locked = time.perf_counter(), threads or all_cores(), bool(locks or players)
    with compiling_time() as compiling, ThreadPoolExecutor(threads) as pool:
        game = spot.lay_out(threads, fold_suits=not locked)  # a lock need not treat the suits alike
        needed = game.memory(locked)
        if halved := not has_room(needed, memory):
            require_room(needed := game.memory(locked, halved), memory, "" if players else "the quick solve, ")
        by_hand = locks_by_hand(game, locks, spot.ranges) if locks else []
        waiting = Progress(needed, 0, math.inf, 0.0)
        progress(waiting)
        game.allocate(halved)
        if locked:
            asked = [locks_to_player(game, side, player, spot.state()) for side, player in (players or {}).items()]
            game.lock(chain(_watched(chain(*asked), lambda: progress(waiting)), by_hand))
        done = _iterate(game, target, iterations, pool, waiting, progress)
        ev_oop = spot.pot * (0.5 + game.finish(pool, done.iterations))
        ev_ip = spot.pot * (0.5 + game.value(1, pool)) if spot.rake else spot.pot - ev_oop
    seconds = max(time.perf_counter() - began - compiling(), 0.0)
    effort = done.exploitability, done.iterations, seconds, needed
    return Solution(ev_oop, ev_ip, *effort, locked, spot, game, locks or {}, tuple(players or ()))


def quick_solver(spot: Spot, locks: ByHand) -> StreetSolver:
    """Checked, and not yet solved."""
    spot.check()
    tree = spot.first_street()
    held = {place.node: odds for place, odds in placed_locks(Place(tree, spot.cards, 0), locks, spot.ranges)}
    return street_solver(spot, tree, spot.cards, spot.ranges, held)


def _solve_quickly(spot: Spot, iterations: int, memory: float | None, locks: ByHand, progress: Watcher) -> Solution:
    began = time.perf_counter()
    with compiling_time() as compiling:
        solver = quick_solver(spot, locks)
        iterations = min(iterations, solver.iterations)
        require_room(needed := solver.memory(), memory)
        progress(Progress(needed, 0, math.inf, 0.0))
        street = solver.solve(iterations, lambda done: progress(Progress(needed, done, math.inf, done / iterations)))
    ranges = spot.ranges
    met = ranges * [unblocked_weight(weights) for weights in ranges[::-1]]
    first, second = ((np.nan_to_num(street.values[:, 0]) * met).sum(axis=1) / met.sum(axis=1)).tolist()
    if not spot.rake:  # the reduced game is not quite zero-sum
        first, second = (first - second) / 2, (second - first) / 2
    seconds = max(time.perf_counter() - began - compiling(), 0.0)
    values = spot.pot * (0.5 + first), spot.pot * (0.5 + second)
    effort = 100 * street.exploitability, street.iterations, seconds, needed
    return Solution(*values, *effort, bool(locks), spot, QuickGame(spot, street), locks, ())


def _watched(locks: Iterator[Lock], stopped: Callable[[], bool | None]) -> Iterator[Lock]:
    for nth, lock in enumerate(locks):
        if not nth % 50 and stopped():
            raise InvalidError("it was stopped while the bot was being asked for its strategy, so nothing is solved")
        yield lock


def _iterate(game: GameLayout, target: float, most: int, pool: Executor, now: Progress, progress: Watcher) -> Progress:
    look, expected, measured = min(10, most), min(100.0, most), now.exploitability
    for count in range(1, most + 1):
        game.iterate(count - 1, pool)
        if count == look:
            measured = max(100 * game.exploitability(pool), 0.0)
            # Exploitability falls a little slower than the square of the iterations, so the next look is seldom late.
            expected = min(count * (measured / max(target, 1e-9)) ** 0.55, most)
            look = min(max(math.ceil(expected), count + 2), count + max(_LONGEST_GAP, count // 10), most)
        finished = measured <= target or count == most
        now = Progress(
            now.memory, count, measured, 1.0 if finished else max(count / max(expected, count + 1), now.share)
        )
        if progress(now) and not finished:
            return now._replace(exploitability=max(100 * game.exploitability(pool), 0.0))
        if finished:
            break
    return now
