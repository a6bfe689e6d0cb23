"""When the coach keeps quiet: about a ranked hand in progress, and for someone who asks too much of it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.cache import cache
from django.http import HttpRequest

from sidepot.errors import SidepotError
from sidepot.play import Sitting
from sidepot.rules import View
from sidepot.web.accounts.models import User
from sidepot.web.table.models import Chair

# Seconds of the processor in each minute. Guests cost nothing to make, so their address has a limit too.
SECONDS = {"guest": 15, "address": 30, "account": 30}
_MOST_CHARGED = 3  # for one answer: the first may have to compile kernels
_thinking = threading.BoundedSemaphore(4)  # half of the server's threads are always free for play


class CoachOffError(SidepotError):
    status = 403


class CoachBusyError(SidepotError):
    status = 429


def status_of(error: SidepotError) -> int:
    return error.status if isinstance(error, CoachOffError | CoachBusyError) else 422


class Silence:
    """What the coach won't discuss while this person is in a ranked hand: any spot that could be a copy of it."""

    def __init__(self, user: User) -> None:
        chairs = Chair.objects.filter(user=user, table__ranked=True, table__game_over=False).select_related("table")
        views = [Sitting.from_json(chair.table.sitting).view(chair.number) for chair in chairs]
        self._held = [_ranks(view) for view in views if view and not view.state.over]

    def covers(self, view: View, *, made_up: bool = False) -> bool:
        """`made_up` says that the person could have chosen the cards."""
        return bool(self._held) and (made_up or _ranks(view) in self._held)

    def keep(self, view: View, *, made_up: bool = False) -> None:
        if self.covers(view, made_up=made_up):
            self.keep_all()

    def keep_all(self) -> None:
        """For what could be made to fit any hand, as a solved spot could."""
        if self._held:
            raise CoachOffError("the coach won't discuss this while you are in the middle of a ranked hand")


def _ranks(view: View) -> list[int]:
    return sorted(card.rank for card in view.hole)


def _minute() -> int:
    return int(time.time() // 60)


@contextmanager
def allowance(request: HttpRequest, user: User) -> Iterator[None]:
    """Around work that the coach does while a request waits."""
    minute = _minute()
    payers = {"account": str(user.pk)}
    if user.is_guest:
        payers = {"guest": str(user.pk), "address": str(request.META.get("REMOTE_ADDR", ""))[:64]}
    limits = {f"coach:{minute}:{kind}:{who}": SECONDS[kind] * 1e6 for kind, who in payers.items()}
    if any(cache.get(key, 0) >= limit for key, limit in limits.items()):
        raise CoachBusyError("the coach needs a short rest: ask again in a minute")
    if not _thinking.acquire(blocking=False):
        raise CoachBusyError("the coach is busy: ask again in a moment")
    started = time.thread_time()
    try:
        yield
    finally:
        _thinking.release()
        for key in limits:
            cache.add(key, 0, 120)
            cache.incr(key, round(min(time.thread_time() - started, _MOST_CHARGED) * 1e6))
