"""What a person can do with solves. The pages and the API both come here."""

import math
from pathlib import PurePath
from typing import TYPE_CHECKING
from uuid import UUID

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import QuerySet, Sum
from django.http import HttpRequest

from sidepot.errors import IllegalError, InvalidError, quoted
from sidepot.web.core.fingerprints import fingerprint
from sidepot.web.core.jobs.queue import standing
from sidepot.web.core.limits import quotas, visitors
from sidepot.web.core.refusals import TooMuchError
from sidepot.web.people.accounts.models import User
from sidepot.web.study.imports.limits import MOST_BYTES
from sidepot.web.study.imports.reading import printable
from sidepot.web.study.notepad.models import Entry
from sidepot.web.study.notepad.sums import lock
from sidepot.web.study.review.ranked_guard import RankedGuard
from sidepot.web.study.review.reviews import open_view
from sidepot.web.study.solver import files, limits, tasks
from sidepot.web.study.solver.models import BUSY, Solve, Stage
from sidepot.web.study.solver.orders import Order

if TYPE_CHECKING:
    from sidepot.solver.postflop.solution import Solution

TOO_LARGE = f"a solution to upload can be {MOST_BYTES // 2**20} MB at most: open a larger one with sidepot solve --load"
_SMALL = 50_000_000  # bytes. Such a solve takes seconds, so it goes ahead of those that take minutes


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
        priority = (0 if memory < _SMALL else -10) - nearby  # each address's first goes before any's second
        solve.job = tasks.solve_order.using(priority=priority).enqueue(str(solve.pk)).id
        solve.save(update_fields=["job"])
    return solve


def read_upload(request: HttpRequest, file: UploadedFile | None) -> "tuple[Order, Solution, int]":
    if file is None:
        raise InvalidError("choose a solution file")
    if (file.size or 0) > MOST_BYTES:
        raise InvalidError(TOO_LARGE)
    quotas.UPLOADS.spend(request, file.size or 0)
    solution, memory = files.received(file.chunks())
    return Order.of(solution._spot, printable(PurePath(file.name or "").stem)), solution, memory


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
    size = memory // 4  # a file has two bytes for each number that takes eight to solve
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


def from_hand(user: User, entry: Entry, street: str) -> tuple[Order, str]:
    """A street of a kept hand with the coach's ranges, and a few words on it."""
    from sidepot.coach.solver_spot import HeadsUp

    view = open_view(user, entry)
    streets = view.state.game.streets
    if street not in streets or (found := HeadsUp.on(view, streets.index(street))) is None:
        raise IllegalError(
            f"the solver needs hold'em after the flop with one opponent, and {quoted(street)} isn't that"
        )
    rival, place = found.rival(opponents := entry.opponents()).name, ("out of", "in")[found.side]
    order = Order.of(found.spot(opponents), f"The {street} against {rival}")
    held = "".join(map(str, view.hole))
    return (
        order,
        f"You were {place} position with {held}. The ranges are as the coach read the hand until the {street}.",
    )


def _checked(solve: Solve) -> Solve:
    """A job that has died for good can't say so itself."""
    if solve.busy and (not solve.job or standing(solve.job) in ("failed", "unknown")):
        solve.stage, solve.note = Stage.FAILED, "a fault in the room stopped it"
    return solve
