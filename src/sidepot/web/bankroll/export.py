from typing import Any

from sidepot.web.accounts.models import User
from sidepot.web.bankroll.models import Bankroll, Movement, Tally


def export(user: User) -> dict[str, Any]:
    rows = Movement.objects.filter(user=user).order_by("id")
    return {
        "balances": Bankroll.objects.filter(user=user).values("chips", "at_table", "points").first(),
        "ledger": [
            {**row, "time": row["time"].isoformat()}
            for row in rows.values("time", "reason", "note", "source", "target", "amount")
        ],
        "results": list(Tally.objects.filter(user=user).order_by("id").values("lineup", "period", "hands", "net")),
    }
