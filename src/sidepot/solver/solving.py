"""Solving a spot: iterating until it is good enough, or is told to stop."""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from itertools import chain
from typing import NamedTuple

from sidepot.cards.jit import compiling_time
from sidepot.cards.threads import all_cores
from sidepot.errors import InvalidError, quoted
from sidepot.solver.game import LaidOut
from sidepot.solver.locks import ByHand, Lock, Player, locks_by_hand, locks_to_player
from sidepot.solver.room import require_room
from sidepot.solver.solution import Solution
from sidepot.solver.spot import Spot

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
) -> Solution:
    """`players` holds a side, 0 or 1, to a policy."""
    if not 0 <= target < math.inf:
        raise InvalidError(f"the target is a percentage of the pot, from 0 up, not {quoted(target)}")
    if iterations < 1 or (threads is not None and threads < 1):
        raise InvalidError("iterations and threads must be at least 1")
    began, threads, locked = time.perf_counter(), threads or all_cores(), bool(locks or players)
    with compiling_time() as compiling, ThreadPoolExecutor(threads) as pool:
        game = spot.lay_out(threads, fold_suits=not locked)  # a lock need not treat the suits alike
        require_room(needed := game.memory(locked), memory)
        by_hand, waiting = locks_by_hand(game, locks or {}), Progress(needed, 0, math.inf, 0.0)
        progress(waiting)
        game.allocate()
        if locked:
            asked = [locks_to_player(game, side, player, spot.state()) for side, player in (players or {}).items()]
            game.lock(chain(_watched(chain(*asked), lambda: progress(waiting)), by_hand))
        done = _iterate(game, target, iterations, pool, waiting, progress)
        value = spot.pot * (0.5 + game.finish(pool))
    seconds = max(time.perf_counter() - began - compiling(), 0.0)
    return Solution(value, spot.pot - value, done.exploitability, done.iterations, seconds, needed, locked, spot, game)


def _watched(locks: Iterator[Lock], stopped: Callable[[], bool | None]) -> Iterator[Lock]:
    for nth, lock in enumerate(locks):
        if not nth % 50 and stopped():
            raise InvalidError("it was stopped while the bot was being asked for its strategy, so nothing is solved")
        yield lock


def _iterate(game: LaidOut, target: float, most: int, pool: Executor, now: Progress, progress: Watcher) -> Progress:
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
