"""A user's games, as their own seat saw them: never a deck or a hidden card."""

from typing import Any

from sidepot.history.phh.codec import write_hand
from sidepot.web.core.downloads import rows_by_id, rows_of
from sidepot.web.people.accounts.models import User
from sidepot.web.play.table.models import StoredChair


def export(user: User) -> dict[str, Any]:
    ids = list(StoredChair.objects.filter(user=user).order_by("table__created").values_list("id", flat=True))
    return {"games": map(_game, rows_by_id(StoredChair.objects.select_related("table").defer("table__sitting"), ids))}


def adopt(guest: User, user: User) -> None:
    shared = list(StoredChair.objects.filter(user=user).values_list("table_id", flat=True))
    StoredChair.objects.filter(user=guest).exclude(table_id__in=shared).update(user=user)


def _game(chair: StoredChair) -> dict[str, Any]:
    table = chair.table
    hands = (
        {"number": hand.number, "finished": hand.finished.isoformat(), "phh": write_hand(view)}
        for hand in rows_of(table.hands.order_by("number"))
        if (view := hand.sitting().view(chair.number))
    )
    return {
        "id": str(table.id),
        "ranked": table.ranked,
        "over": table.game_over,
        "started": table.created.isoformat(),
        "hands": hands,
    }
