"""Solving a decision while a person thinks, before anyone asks. Whoever asks meanwhile waits for that solve."""

import logging
import threading
from collections import deque
from functools import cache
from typing import NoReturn

from sidepot.rules import State

_MOST_WAITING = 4  # an older one has probably been played by its turn

_log = logging.getLogger(__name__)
_waiting: deque[State] = deque(maxlen=_MOST_WAITING)
_news = threading.Condition()


def think_ahead(state: State) -> None:
    """Returns at once. One thread does the work, the newest first."""
    with _news:
        _start_thinker()
        _waiting.append(state)
        _news.notify()


@cache
def _start_thinker() -> None:
    threading.Thread(target=_think, name="think-ahead", daemon=True).start()


def _think() -> NoReturn:
    while True:
        with _news:
            _news.wait_for(lambda: _waiting)
            state = _waiting.pop()
        try:
            _solve(state)
        except Exception:  # whoever asks will meet the same fault
            _log.exception("could not think ahead")


def _solve(state: State) -> None:
    from sidepot.solver.sound.hand import sound_point  # brings in Numba, which the caller need not wait for

    _ = sound_point(state).strategy
