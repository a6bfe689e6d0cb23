"""A match: its chunks played on the workers, and scored as they come in."""

import os
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from threadpoolctl import threadpool_limits

from sidepot.arena.chunk import ALL_IN, LINES, RAW, Chunk, play_chunk
from sidepot.arena.plan import BotSpec, Plan
from sidepot.arena.play_styles import Styles
from sidepot.arena.scoring import Scorekeeper
from sidepot.arena.workers import WorkerDiedError, Workers, hire
from sidepot.errors import InvalidError, quoted
from sidepot.history.phh.journal import Journal

CLOCK = 60.0  # seconds
_FIRST_LOOK = 1000  # rotations: a look spends some of the 5%, and an earlier one would seldom decide
_CURVE_POINTS = 500


@dataclass(frozen=True)
class Score:
    """In big blinds per 100 hands. Each `ci95` is the half-width of a 95% interval, and infinite where unknown."""

    name: str
    bb_per_100: float  # with luck taken out
    ci95: float
    raw_bb_per_100: float  # the chips that really changed hands
    raw_ci95: float
    # The interval as each technique is added: "plain", "duplicate", "all_in", "actions" and "cards".
    ci95_by_step: dict[str, float]


@dataclass(frozen=True)
class Match:
    hands: int
    bots: list[Score]
    seed: int
    decided: bool  # the sequential test stopped it
    seconds: float = field(compare=False)
    # Hands so far, with each bot's big blinds won: raw, and with all-ins and mixed actions by their odds.
    curve: list[tuple[int, list[float], list[float]]] = field(repr=False)
    styles: Styles | None = field(repr=False, compare=False)


def match(
    bots: Sequence[BotSpec],
    *,
    game: str = "nlhe",
    hands: int = 10_000,
    stack: int = 100,
    seed: int | None = None,
    workers: int = 1,
    cluster: str | None = None,
    raw: bool = False,
    until_decided: bool = False,
    clock: float = CLOCK,
    out: str | os.PathLike[str] | None = None,
) -> Match:
    """Plays bots against each other. Each is a name, `"FILE.py:Class"`, or a subclass of `Bot`.

    Every hand is added to the .phhs file `out`.
    """
    if out is not None and not (isinstance(out, str | os.PathLike) and Path(out).suffix.lower() == ".phhs"):
        raise InvalidError(f'out is the name of a .phhs file, like "hands.phhs", not {quoted(out)}')
    plan = Plan.make(bots, game, hands, stack, seed, clock, raw=raw, keep_hands=out is not None)
    journal = None if out is None else Journal(Path(out).expanduser())
    keep = (lambda chunk: journal.add_written(chunk.hands)) if journal else None
    with hire(workers, cluster) as pool:
        return run_match(plan, pool, until_decided, keep)


def run_match(
    plan: Plan, workers: Workers, until_decided: bool = False, on_chunk: Callable[[Chunk], None] | None = None
) -> Match:
    seats, keeper, test = len(plan.specs), Scorekeeper(plan), _SequentialTest()
    styles, began, decided = Styles(seats) if plan.keep_style else None, float("inf"), False
    curve, totals = [(0, [0.0] * seats, [0.0] * seats)], 0
    # One thread of linear algebra leaves the cores to the workers, and sums in the same order everywhere.
    with threadpool_limits(1), closing(_chunks(plan, workers)) as chunks:
        for chunk in chunks:
            keeper.add(chunk)
            began, totals = min(began, chunk.began), totals + seats * chunk.results.sum(axis=2)
            if styles and chunk.styles:
                styles.merge(chunk.styles)
            if on_chunk:
                on_chunk(chunk)
            decided = until_decided and test.decided(keeper)
            if decided or keeper.chunks == plan.chunks or not keeper.chunks % (plan.chunks // _CURVE_POINTS + 1):
                curve.append((keeper.rotations * seats, totals[RAW].tolist(), totals[LINES].tolist()))
            if decided:
                break
        scores = _scores(plan, keeper)
    return Match(keeper.rotations * seats, scores, plan.seed, decided, time.time() - began, curve, styles)


def _chunks(plan: Plan, workers: Workers) -> Generator[Chunk, None, None]:
    hands = 0
    try:
        with closing(workers.map(partial(play_chunk, plan), range(plan.chunks), plan.sources)) as chunks:
            for chunk in chunks:
                hands += chunk.results[0].size
                yield chunk
    except WorkerDiedError as error:
        raise WorkerDiedError(f"at hand {hands + 1} or soon after (seed {plan.seed}): {error}") from None


def _scores(plan: Plan, keeper: Scorekeeper) -> list[Score]:
    scores = []
    for bot, (name, reduced) in enumerate(zip(plan.names, keeper.reduced(), strict=True)):
        steps = keeper.steps(bot)
        named = {"plain": keeper.plain(bot), "duplicate": steps[RAW], "all_in": steps[ALL_IN], "actions": steps[LINES]}
        by_step = {step: estimate.ci() for step, estimate in (named | {"cards": reduced}).items()}
        scores.append(Score(name, reduced.mean, reduced.ci(), steps[RAW].mean, steps[RAW].ci(), by_step))
    return scores


class _SequentialTest:
    """Is the first bot winning or losing? It looks each time that the match has grown by half.

    Look k may be wrong 5% / (k (k + 1)) of the time, and those sum to 5% however many looks there are.
    """

    def __init__(self) -> None:
        self._looks, self._next = 0, _FIRST_LOOK

    def decided(self, keeper: Scorekeeper) -> bool:
        if keeper.rotations < self._next or keeper.chunks < 5:
            return False
        self._looks, self._next = self._looks + 1, keeper.rotations * 3 // 2
        first = keeper.reduced()[0]
        return abs(first.mean) > first.ci(0.05 / (self._looks * (self._looks + 1)))
