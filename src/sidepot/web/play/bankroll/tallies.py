"""The running sums that the leaderboard reads. Call these under the player's lock."""

from datetime import UTC, datetime
from typing import NamedTuple

from django.utils import timezone

from sidepot.web.play.bankroll.lineups import RankedLineup
from sidepot.web.play.bankroll.models import RankedTally

ALL = "all"  # every line-up, or all time
HANDS_TO_RANK = 500


class RankedBoards(NamedTuple):
    """Those that one result counts on."""

    lineups: tuple[str, ...]
    unit: int  # the chips in which a rate is measured
    least: int  # results, before it is ranked


def this_week() -> str:
    return week_of(timezone.now())


def week_of(moment: datetime) -> str:
    """Such as `2026-W07`. A week starts on Monday, at midnight UTC."""
    year, week, _ = moment.astimezone(UTC).isocalendar()
    return f"{year}-W{week:02}"


def hands_dealt(user_id: int, lineup: RankedLineup) -> int:
    tally = RankedTally.objects.filter(user_id=user_id, lineup=lineup.key, period=ALL).first()
    return tally.hands if tally else 0


def count(user_id: int, lineup: RankedLineup, week: str, result: int, instead_of: int | None = None) -> None:
    """Count a hand's result in chips: a new hand's, or in place of what was counted for it so far."""
    count_on(RankedBoards((lineup.key, ALL), lineup.stakes.big_blind, HANDS_TO_RANK), user_id, week, result, instead_of)


def count_on(boards: RankedBoards, user_id: int, week: str, result: int, instead_of: int | None = None) -> None:
    if result == instead_of:
        return
    new, old = (round(100 * chips / boards.unit) for chips in (result, instead_of or 0))
    lineups, periods = boards.lineups, (week, ALL)
    rows = RankedTally.objects.filter(user_id=user_id, lineup__in=lineups, period__in=periods)
    kept = {(tally.lineup, tally.period): tally for tally in rows}
    for key in lineups:
        for period in periods:
            tally = kept.get((key, period)) or RankedTally(user_id=user_id, lineup=key, period=period)
            tally.hands += instead_of is None
            tally.net += result - (instead_of or 0)
            tally.total += new - old
            tally.squares += new**2 - old**2
            tally.floor = tally.rate - tally.margin if tally.hands >= boards.least else None
            tally.save()
