"""Who stands where. It reads running sums, so its cost does not grow with the hands played."""

from dataclasses import dataclass

from sidepot.web.play.bankroll.models import RankedTally

SHOWN = 50
MEASURES = {"net": "net", "rate": "floor"}  # and the column that ranks each


@dataclass(frozen=True)
class Row:
    rank: int | None  # shared by ties; None with too few hands
    tally: RankedTally


@dataclass(frozen=True)
class Leaderboard:
    rows: list[Row]
    own: Row | None  # the viewer's, if they have played and are not among the rows


def standings(measure: str, lineup: str, period: str, viewer: int | None = None) -> Leaderboard:
    column = MEASURES[measure]
    board = RankedTally.objects.filter(lineup=lineup, period=period, user__is_active=True)
    # A name is all that the board needs of an account.
    board = board.select_related("user").only("hands", "net", "total", "squares", "floor", "user__username")
    ranks: dict[float, int] = {}
    best = board.filter(**{f"{column}__isnull": False}).order_by(f"-{column}", "id")[:SHOWN]
    rows = [Row(ranks.setdefault(getattr(tally, column), place), tally) for place, tally in enumerate(best, 1)]
    if viewer is None or any(row.tally.user_id == viewer for row in rows):
        return Leaderboard(rows, None)
    if (own := board.filter(user_id=viewer).first()) is None:
        return Leaderboard(rows, None)
    score = getattr(own, column)
    return Leaderboard(rows, Row(None if score is None else board.filter(**{f"{column}__gt": score}).count() + 1, own))
