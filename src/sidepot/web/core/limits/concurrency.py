"""Shares out a process's eight threads, so that nobody can hold them all with slow requests.

Quick requests are never counted, and someone who waits for each answer is never refused a turn.
"""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from time import thread_time

from django.http import HttpRequest, HttpResponse

from sidepot.web.core.limits import visitors
from sidepot.web.core.limits.quotas import SLOW_WORK, STUDY
from sidepot.web.core.middleware import Handler
from sidepot.web.core.refusals import TooMuchError, refuse

FREE_SECONDS = 0.05  # of the processor, in each request
AT_ONCE = {"person": 3, "address": 5}  # once SLOW_WORK is used up
STUDYING = 5  # the other threads are always free for play
_MOST_CHARGED = 5  # seconds, for one answer: the first may have to compile kernels

_under_way: Counter[tuple[str, str]] = Counter()
_lock = threading.Lock()


def fair_shares(respond: Handler) -> Handler:
    def in_turn(request: HttpRequest) -> HttpResponse:
        who = {"person": visitors.person(request), "address": visitors.address(request)}
        most = {(kind, who[kind]): AT_ONCE[kind] for kind in overdrawn(request)}
        with _turn(list(who.items()), most) as given:
            if not given:
                return refuse(request, TooMuchError("you have too many slow requests under way"))
            started = thread_time()
            response = respond(request)
        if (seconds := thread_time() - started - FREE_SECONDS) > 0:
            SLOW_WORK.charge(request, seconds)
        return response

    return in_turn


@contextmanager
def allowance(request: HttpRequest) -> Iterator[None]:
    """Around what the coach, the calculator or the solver works out while a request waits."""
    STUDY.require(request)
    # No address gets every place, and the last is kept for those who have asked for little.
    places = STUDYING - bool(overdrawn(request))
    most = {("studying", ""): places, ("studying at", visitors.address(request)): places - 1}
    with _turn(list(most), most) as given:
        if not given:
            raise TooMuchError("the room is busy with other questions")
        started = thread_time()
        try:
            yield
        finally:
            STUDY.charge(request, min(thread_time() - started, _MOST_CHARGED))


def overdrawn(request: HttpRequest) -> list[str]:
    """Which of "person" and "address" have had their share of slow work."""
    return [kind for kind, used in SLOW_WORK.used(request).items() if used >= 1]


@contextmanager
def _turn(keys: list[tuple[str, str]], most: dict[tuple[str, str], int]) -> Iterator[bool]:
    with _lock:
        given = all(_under_way[key] < limit for key, limit in most.items())
        held = keys if given else []
        for key in held:
            _under_way[key] += 1
    try:
        yield given
    finally:
        with _lock:
            for key in held:
                _under_way[key] -= 1
                if not _under_way[key]:
                    del _under_way[key]
