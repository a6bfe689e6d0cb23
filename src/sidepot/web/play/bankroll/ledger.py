"""Double-entry books. Every change to a balance is a row here, written under the player's lock."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F

from sidepot.errors import IllegalError
from sidepot.web.people.accounts.models import User
from sidepot.web.play.bankroll.models import Account, Bankroll, Movement, Reason

STARTING_CHIPS = 10_000
# The player's accounts, and who takes back what is left in each when the player goes.
_OWN = dict.fromkeys((Account.CHIPS, Account.AT_TABLE, Account.ENTERED), Account.HOUSE)
_OWN[Account.POINTS] = Account.HOUSE_POINTS


def bankroll_of(user: User) -> Bankroll:
    """Opens it on first use."""
    if user.is_guest:
        raise IllegalError("ranked play needs an account: register, and your games come with you")
    if bankroll := Bankroll.objects.filter(user=user).first():
        return bankroll
    with transaction.atomic():
        bankroll, new = Bankroll.objects.get_or_create(user=user)
        if new:
            move(bankroll, Reason.WELCOME, Account.HOUSE, Account.CHIPS, STARTING_CHIPS)
            bankroll.save()
    return bankroll


@contextmanager
def locked(**which: object) -> Iterator[Bankroll]:
    """A bankroll that nobody else can change until the transaction ends. It is saved on the way out."""
    with transaction.atomic():
        row = Bankroll.objects.filter(**which)
        row.update(chips=F("chips"))  # a write takes the lock on every database; SQLite ignores FOR UPDATE
        bankroll = row.get()
        yield bankroll
        bankroll.save()


def move(bankroll: Bankroll, reason: Reason, source: Account, target: Account, amount: int, note: str = "") -> None:
    """A negative amount goes the other way. The database refuses a balance below zero."""
    if amount < 0:
        source, target, amount = target, source, -amount
    if not amount:
        return
    for account, change in ((source, -amount), (target, amount)):
        if account in _OWN:
            setattr(bankroll, account.value, getattr(bankroll, account.value) + change)
    Movement.objects.create(user_id=bankroll.pk, reason=reason, source=source, target=target, amount=amount, note=note)


def on_bankroll_deleted(instance: Bankroll, **_: object) -> None:
    """What is left goes back to the house, so that the books balance without this player."""
    with locked(pk=instance.pk) as bankroll:
        for account, house in _OWN.items():
            move(bankroll, Reason.CLOSING, account, house, getattr(bankroll, account.value))
        bankroll.table = None
        Movement.objects.filter(user_id=bankroll.pk).update(user=None)
