from typing import Any

from sidepot.web.core.downloads import values_in
from sidepot.web.people.accounts.models import User
from sidepot.web.play.bankroll.models import Bankroll, Movement, RankedTally


def export(user: User) -> dict[str, Any]:
    movements = Movement.objects.filter(user=user).order_by("id")
    rows = values_in(movements, "time", "reason", "note", "source", "target", "amount")
    return {
        "balances": Bankroll.objects.filter(user=user).values("chips", "at_table", "entered", "points").first(),
        "ledger": ({**row, "time": row["time"].isoformat()} for row in rows),
        "results": values_in(RankedTally.objects.filter(user=user).order_by("id"), "lineup", "period", "hands", "net"),
    }
