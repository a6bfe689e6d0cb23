"""What a user leaves in the database, as the sweep of absent guests must know it.

Any row that points at a user is taken to be something that they would miss, unless its app calls it a `trifle`.
Apps do so, and name what is `plentiful`, from their `AppConfig`.
"""

import time
from collections.abc import Callable
from typing import Any

from django.db.models import Exists, ForeignObjectRel, Model, OuterRef, Q, QuerySet

from sidepot.web.people.accounts.models import User

Rows = Callable[[User], QuerySet[Any]]

_trifles: dict[type[Model], Q | None] = {}
_plentiful: list[tuple[Rows, int]] = []


def trifle(model: type[Model], unless: Q | None = None) -> None:
    """Nobody would miss these rows, but for those that meet the condition."""
    _trifles[model] = unless


def plentiful(rows: Rows, batch: int = 200) -> None:
    """A user may have so many of these that deleting them at once would hold up every table."""
    _plentiful.append((rows, batch))


def with_nothing_to_keep(users: QuerySet[User]) -> QuerySet[User]:
    for link in User._meta.get_fields(include_hidden=True):
        if isinstance(link, ForeignObjectRel) and (missed := _trifles.get(link.field.model, Q())) is not None:
            own = link.field.model._base_manager.filter(missed, **{link.field.name: OuterRef("pk")})
            users = users.exclude(Exists(own))
    return users


def thin_out(user: User) -> None:
    """Delete what is plentiful, a little at a time."""
    for rows_of, batch in _plentiful:
        rows = rows_of(user)
        while keys := list(rows.values_list("pk", flat=True)[:batch]):
            started = time.monotonic()
            rows.model._default_manager.filter(pk__in=keys).delete()
            time.sleep(time.monotonic() - started)  # SQLite's waiting writers only poll for a gap
