"""What the tests of ranked play share."""

from collections import Counter
from functools import partial

from django.test import Client

from sidepot.play import Sitting
from sidepot.rules import Action
from sidepot.web.people.accounts.models import User
from sidepot.web.play.bankroll import ledger, ranked
from sidepot.web.play.bankroll.lineups import LINEUPS
from sidepot.web.play.bankroll.models import Account, Bankroll, Movement, RankedTally, Reason
from sidepot.web.play.table import games

_START = Sitting.start


def seed_deals(monkeypatch, seed):
    monkeypatch.setattr(Sitting, "start", partial(_START, seed=seed))


def player(name="ada", chips=10_000, points=0):
    user = User.objects.create(username=name)
    with ledger.locked(pk=ledger.bankroll_of(user).pk) as bankroll:
        ledger.move(bankroll, Reason.REFILL, Account.HOUSE, Account.CHIPS, chips - bankroll.chips)
        ledger.move(bankroll, Reason.POINTS, Account.HOUSE_POINTS, Account.POINTS, points)
    return user


def browser(user):
    client = Client()
    client.force_login(user)
    return client


def balances(user):
    return Bankroll.objects.values_list("chips", "at_table", "points").get(user=user)


def tally(user, lineup="all", period="all"):
    return RankedTally.objects.get(user=user, lineup=lineup, period=period)


def sit(user, lineup="kitchen"):
    return ranked.buy_in(user, LINEUPS[lineup])


def finish(user, place, action=None):
    while not place.sitting.hand_over:
        place = games.act(user, place.table_id, place.version, action or Action.call())
    return place


def assert_books_balance():
    """Adds up the rows afresh. A deleted player's accounts must come to nothing."""
    sums = Counter()
    for row in Movement.objects.all():
        sums[row.user_id, row.source] -= row.amount
        sums[row.user_id, row.target] += row.amount
    own = ("chips", "at_table", "entered", "points")
    held = {(bankroll.pk, name): getattr(bankroll, name) for bankroll in Bankroll.objects.all() for name in own}
    assert {key: total for key, total in sums.items() if key[1] in own and total} == {
        key: total for key, total in held.items() if total
    }
