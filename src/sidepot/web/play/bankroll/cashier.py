"""Chips that don't come from the table: refills, and the shop. Neither touches the leaderboard."""

from dataclasses import dataclass
from datetime import timedelta
from math import ceil

from django.utils import timezone

from sidepot.errors import IllegalError, InvalidError, quoted
from sidepot.web.people.accounts.models import User
from sidepot.web.play.bankroll.ledger import bankroll_of, locked, move
from sidepot.web.play.bankroll.models import Account, Bankroll, Reason

LOW = 2_000
REFILL_TO = 5_000
REFILL_HOURS = 4


@dataclass(frozen=True)
class Pack:
    key: str
    name: str
    chips: int
    points: int


PACKS = {
    pack.key: pack
    for pack in (
        Pack("handful", "Handful", 500, 50),
        Pack("stack", "Stack", 2_500, 200),
        Pack("rack", "Rack", 10_000, 600),
    )
}


def refill_due(bankroll: Bankroll) -> int:
    """Chips at the table count, in the pot too: otherwise parking them there would earn a refill."""
    return REFILL_TO - bankroll.worth if bankroll.worth < LOW else 0


def seconds_to_refill(bankroll: Bankroll) -> int:
    if bankroll.refilled is None:
        return 0
    return max(ceil((bankroll.refilled + timedelta(hours=REFILL_HOURS) - timezone.now()).total_seconds()), 0)


def refill(user: User) -> int:
    """Returns the chips given."""
    with locked(pk=bankroll_of(user).pk) as bankroll:
        if seconds := seconds_to_refill(bankroll):
            hours, minutes = divmod(ceil(seconds / 60), 60)
            raise IllegalError(f"your next refill is in {hours} h {minutes} min")
        if not (chips := refill_due(bankroll)):
            raise IllegalError(f"a refill is for under {LOW:,} chips, and you have {bankroll.worth:,} in all")
        bankroll.refilled = timezone.now()
        move(bankroll, Reason.REFILL, Account.HOUSE, Account.CHIPS, chips)
    return chips


def buy(user: User, key: str, points_seen: int | None) -> Pack:
    """Holds only at the balance that the player saw, so a double click buys once."""
    if (pack := PACKS.get(key)) is None:
        raise InvalidError(f"the shop has no {quoted(key)}: choose from {', '.join(PACKS)}")
    with locked(pk=bankroll_of(user).pk) as bankroll:
        if bankroll.points < pack.points:
            raise IllegalError(f"that costs {pack.points:,} points, and you have {bankroll.points:,}")
        if bankroll.points != points_seen:
            raise IllegalError(f"your points have changed to {bankroll.points:,} since that page: please choose again")
        move(bankroll, Reason.PURCHASE, Account.POINTS, Account.HOUSE_POINTS, pack.points, pack.name)
        move(bankroll, Reason.PURCHASE, Account.HOUSE, Account.CHIPS, pack.chips, pack.name)
    return pack
