"""Who has lately asked for a hint. Like the solves themselves, this is kept by each process for itself."""

import threading

from cachetools import TTLCache

from sidepot.play.thinking import think_for
from sidepot.web.people.accounts.models import User
from sidepot.web.play.table.models import SeatedGame

_LATELY = 300  # seconds

_hinted: TTLCache[int, bool] = TTLCache(1000, _LATELY)
_lock = threading.Lock()


def note_hint(user: User) -> None:
    with _lock:
        _hinted[user.pk] = True


def after_move(user: User, place: SeatedGame) -> None:
    with _lock:
        hinted = user.pk in _hinted
    think_for(place.sitting, hinted=hinted and not place.ranked)
