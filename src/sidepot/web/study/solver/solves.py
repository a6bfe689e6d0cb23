"""What a person can do with solves. The pages and the API both come here."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import TYPE_CHECKING
from uuid import UUID

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import QuerySet, Sum
from django.http import HttpRequest

from sidepot.errors import IllegalError, InvalidError
from sidepot.web.core import jobs
from sidepot.web.core.fingerprints import fingerprint
from sidepot.web.core.jobs.queue import standing
from sidepot.web.core.limits import quotas, visitors
from sidepot.web.core.refusals import TooMuchError
from sidepot.web.people.accounts.models import User
from sidepot.web.study.imports.limits import MOST_BYTES
from sidepot.web.study.imports.reading import printable
from sidepot.web.study.notepad.sums import lock
from sidepot.web.study.ranked_guard import RankedGuard
from sidepot.web.study.solver import files, tasks
from sidepot.web.study.solver.models import BUSY, Solve, Stage
from sidepot.web.study.solver.ordering import limits
from sidepot.web.study.solver.ordering.orders import Order

if TYPE_CHECKING:
    from sidepot.solver.postflop.solution import Solution

TOO_LARGE = f"a solution to upload can be {MOST_BYTES // 2**20} MB at most: open a larger one with sidepot solve --load"
_SMALL = 50_000_000  # bytes. Such a solve takes seconds, so it goes ahead of those that take minutes
_SMALL_QUICK = 250_000_000  # the same for a quick solve, which then doesn't even wait for one that has begun
_LONGEST_WAIT = 10  # seconds, for a turn at solving a later street

_solving_a_street = threading.Lock()


def origin(request: HttpRequest) -> str:
    return fingerprint(visitors.address(request))


def start(user: User, order: Order, memory: int, origin: str = "") -> Solve:
    """`memory` is the order's own."""
    RankedGuard(user).keep_all()
    with transaction.atomic():
        lock(user.pk)
        if sum(solve.busy for solve in own(user)) >= limits.MOST_WAITING:
            raise InvalidError(f"{limits.MOST_WAITING} solves of yours are under way: wait for one, or stop it")
        waiting = [solve for solve in Solve.objects.filter(stage__in=BUSY) if _checked(solve).busy]
        nearby = sum(solve.origin == origin for solve in waiting)
        if len(waiting) >= limits.MOST_WAITING_IN_ROOM or nearby >= _share(user) * limits.MOST_WAITING_IN_ROOM:
            raise TooMuchError("the solver has too many spots waiting", 120)
        solve = _added(user, order, memory, origin)
        small = memory < (_SMALL_QUICK if order.quick else _SMALL)
        priority = (0 if small else -10) - nearby  # each address's first goes before any's second
        queue = jobs.QUICK if small and order.quick else jobs.LONG
        solve.job = tasks.solve_order.using(priority=priority, queue_name=queue).enqueue(str(solve.pk)).id
        solve.save(update_fields=["job"])
    return solve


def read_upload(request: HttpRequest, file: UploadedFile | None) -> "tuple[Order, Solution, int]":
    if file is None:
        raise InvalidError("choose a solution file")
    if (file.size or 0) > MOST_BYTES:
        raise InvalidError(TOO_LARGE)
    quotas.UPLOADS.spend(request, file.size or 0)
    solution, memory = files.received(file.chunks())
    order = Order.of(solution._spot, printable(PurePath(file.name or "").stem))
    return order.solved(quick=solution.quick).locking(solution._locks), solution, memory


def keep(user: User, order: Order, solution: "Solution", memory: int, origin: str = "") -> Solve:
    """What `read_upload` gave."""
    with transaction.atomic():
        lock(user.pk)
        solve = _added(user, order, memory, origin)
    files.store(solve, solution)
    return Solve.objects.get(pk=solve.pk)


def _share(user: User) -> float:
    """Of the room, for this user's address. An account can be suspended, but guests cost nothing to make."""
    return float(limits.ADDRESS_SHARE * settings.LIMITS) if user.is_guest else math.inf


def _added(user: User, order: Order, memory: int, origin: str) -> Solve:
    # A file has two bytes for each number that takes eight to solve, or four where the limit is near.
    size = memory // (4 if 2 * memory <= 1e6 * settings.SOLVER_MEMORY else 2)
    mine, room = Solve.objects.filter(user=user), 1e6 * settings.SOLVER_STORAGE
    if mine.count() >= limits.MOST_KEPT:
        raise InvalidError(f"you can keep {limits.MOST_KEPT} solutions: delete one first")
    if size + _size(mine) > limits.OWN_SHARE * room:
        most = f"{limits.OWN_SHARE * settings.SOLVER_STORAGE:,g} MB"
        raise InvalidError(f"your solutions can take up {most}: delete one first, or solve a smaller spot")
    nearby = Solve.objects.filter(origin=origin, user__is_guest=True)
    if size + _size(Solve.objects.all()) > room or size + _size(nearby) > _share(user) * room:
        raise InvalidError("this room has no space for more solutions: delete one of yours, or tell the host")
    return Solve.objects.create(user=user, origin=origin, order=order.model_dump_json(), memory=memory, size=size)


def _size(solves: QuerySet[Solve]) -> int:
    return int(solves.aggregate(all=Sum("size"))["all"] or 0)


def own(user: User) -> list[Solve]:
    """The newest first."""
    return [_checked(solve) for solve in Solve.objects.filter(user=user).order_by("-asked")]


def find(user: User, solve_id: UUID) -> Solve | None:
    solve = Solve.objects.filter(user=user, pk=solve_id).first()
    return solve and _checked(solve)


def exact_of(user: User, quick: Solve) -> Solve | None:
    """Their newest exact solve of the same order."""
    wanted = quick.spot.solved(quick=False)
    return next((solve for solve in own(user) if solve.spot == wanted), None)


def stop(solve: Solve) -> None:
    """One that has begun keeps what it has."""
    row = Solve.objects.filter(pk=solve.pk)
    if not row.filter(stage=Stage.WAITING).update(stage=Stage.FAILED, size=0, note="you stopped it before it began"):
        row.filter(stage=Stage.SOLVING).update(stopping=True)


def require_open(user: User, solve: Solve) -> None:
    RankedGuard(user).keep_all()
    if solve.stage != Stage.DONE:
        raise IllegalError("this spot is not solved yet" if solve.busy else f"this spot was not solved: {solve.note}")


def solution(user: User, solve: Solve) -> "Solution":
    require_open(user, solve)
    return files.solution_of(solve)


@contextmanager
def reading(user: User, solve: Solve, *, later_streets: bool = True) -> "Iterator[Solution]":
    """Reading a quick solution's later streets solves them. A process does one at a time, and leaves cores for play."""
    found = solution(user, solve)
    if not (found.quick and later_streets):
        yield found
        return
    if not _solving_a_street.acquire(timeout=_LONGEST_WAIT):
        raise TooMuchError("the solver is busy with other streets")
    try:
        yield found
    finally:
        _solving_a_street.release()


def _checked(solve: Solve) -> Solve:
    """A job that has died for good can't say so itself."""
    if solve.busy and (not solve.job or standing(solve.job) in ("failed", "unknown")):
        solve.stage, solve.note = Stage.FAILED, "a fault in the room stopped it"
    return solve
