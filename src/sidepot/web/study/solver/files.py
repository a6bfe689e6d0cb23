"""Solution files. They are kept in the database, so any server can read them and they go when their owner does."""

import math
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING
from uuid import UUID

from cachetools import LRUCache
from django.conf import settings

from sidepot.errors import SidepotError
from sidepot.web.study.solver.models import Piece, Solve, Stage
from sidepot.web.study.solver.ordering import limits
from sidepot.web.study.solver.ordering.orders import Order, later_memory

if TYPE_CHECKING:
    from sidepot.solver.postflop.solution import Solution

_PIECE_BYTES = 2**20

# Each with the memory to solve it. Room is made before a load, and not by the cache after it.
_loaded: "LRUCache[UUID, tuple[Solution, int]]" = LRUCache(math.inf, getsizeof=itemgetter(1))
_shelf, _loading = threading.Lock(), threading.Lock()


@contextmanager
def _scratch() -> Iterator[Path]:
    with TemporaryDirectory(prefix="sidepot-") as folder:
        path = Path(folder) / "solution"
        try:
            yield path
        except SidepotError as error:
            raise type(error)(str(error).replace(str(path), "the file")) from None


def store(solve: Solve, solution: "Solution", note: str = "") -> None:
    """Each piece is its own transaction, so that no table waits long for the database."""
    with _scratch() as path:
        solution.save(path)
        solve.pieces.all().delete()
        with path.open("rb") as file:
            while data := file.read(_PIECE_BYTES):
                Piece.objects.create(solve=solve, data=data)
        size = path.stat().st_size
    facts = {name: getattr(solution, name) for name in ("ev_oop", "ev_ip", "exploitability", "locked")}
    iterations = min(max(solution.iterations, 0), 2**31 - 1)  # an uploaded file may say anything
    Solve.objects.filter(pk=solve.pk).update(
        stage=Stage.DONE, share=1, size=size, note=note, iterations=iterations, **facts
    )


def pieces(solve: Solve) -> Iterator[bytes]:
    for key in list(solve.pieces.order_by("id").values_list("id", flat=True)):
        yield from map(bytes, Piece.objects.filter(pk=key).values_list("data", flat=True))


def read(parts: Iterable[bytes]) -> "Solution":
    from sidepot.solver.postflop.solution import Solution

    with _scratch() as path:
        with path.open("wb") as file:
            file.writelines(parts)
        return Solution.load(path, settings.SOLVER_MEMORY)


def received(parts: Iterable[bytes]) -> "tuple[Solution, int]":
    """With the memory to solve it, which the file's own word is not taken for."""
    with _loading:
        solution = read(parts)
        solution.at()  # which reads its locks
        return solution, max(solution._game.memory(), later_memory(solution._spot) if solution.quick else 0)


def solution_of(solve: Solve) -> "Solution":
    """The last few used stay loaded: no more than could be solved together within the memory limit."""
    if found := _recall(solve.pk):
        return found
    with _loading:
        if found := _recall(solve.pk):
            return found
        room = 1e6 * settings.SOLVER_MEMORY - solve.memory
        with _shelf:
            while _loaded and (len(_loaded) >= limits.MOST_LOADED or _loaded.currsize > room):
                _loaded.popitem()
        solution = _with_locks(read(pieces(solve)), solve.spot)
        with _shelf:
            _loaded[solve.pk] = solution, solve.memory
    return solution


def _with_locks(solution: "Solution", order: Order) -> "Solution":
    """A file of format 1 doesn't say what was locked, but its order does."""
    if solution._locks or solution._locked_sides:
        return solution
    sides = tuple(side for side, bot in enumerate((order.lock_oop, order.lock_ip)) if bot)
    return replace(solution, _locks=order.by_hand(), _locked_sides=sides)


def _recall(key: UUID) -> "Solution | None":
    with _shelf:
        return _loaded[key][0] if key in _loaded else None
