"""The end of a hand is one event: its listeners work before the transaction, and write inside it, in one order."""

import re
from dataclasses import replace

import pytest
from django.db import DatabaseError, connection
from django.test.utils import CaptureQueriesContext

from sidepot.play import Player, Sitting
from sidepot.rules import Action
from sidepot.web.play.bankroll.lineups import LINEUPS
from sidepot.web.play.table import games, hand_ended
from sidepot.web.play.table.models import StoredHand
from sidepot.web.study.notepad.models import Entry
from sidepot.web.study.review.models import Grading
from tests.web.ranked_kit import balances, finish, player, seed_deals, sit

pytestmark = pytest.mark.django_db


@pytest.fixture
def listen(monkeypatch):
    """Subscribes last, for one test."""
    monkeypatch.setattr(hand_ended, "_listeners", list(hand_ended._listeners))
    return lambda listener: hand_ended.subscribe(max(hand_ended.WriteOrder), listener)


def test_a_listener_hears_once_before_the_transaction_and_writes_inside_it(listen):
    heard, outside = [], len(connection.atomic_blocks)

    def note(moment, ended):
        heard.append((moment, len(connection.atomic_blocks) > outside, ended.entry_id))

    def listener(ended):
        note("told", ended)
        return lambda: note("writing", ended)

    listen(listener)
    user = player()
    place = games.sit_down(user, Sitting.start([Player("You"), Player.of_bot("chump")], seed=1), 0)
    place = finish(user, place)
    games.leave(user, place.table_id, place.version)

    assert heard == [("told", False, None), ("writing", True, Entry.objects.get().pk)]
    assert Grading.objects.get().entry == Entry.objects.get()


def test_a_hand_locks_the_table_then_the_bankroll_the_notepad_and_the_bots_notes(monkeypatch):
    seed_deals(monkeypatch, 1)
    user = player()
    monkeypatch.setitem(LINEUPS, "kitchen", replace(LINEUPS["kitchen"], bots=("pro", *["weak"] * 4)))
    place = sit(user)

    with CaptureQueriesContext(connection) as queries:
        games.act(user, place.table_id, place.version, Action.fold())

    writes = (re.match(r"(?:UPDATE|INSERT INTO) .(\w+)", query["sql"]) for query in queries)
    apps = [write[1].partition("_")[0] for write in writes if write]
    assert list(dict.fromkeys(apps)) == ["table", "bankroll", "notepad", "django", "review", "notes"]


def test_a_listener_that_cannot_write_undoes_the_action_and_every_other_writing(listen, monkeypatch):
    def fail():
        raise DatabaseError

    seed_deals(monkeypatch, 1)
    user = player()
    place, before = sit(user), balances(user)
    listen(lambda ended: fail)

    with pytest.raises(DatabaseError):
        games.act(user, place.table_id, place.version, Action.fold())

    assert (games.look(user, place.table_id).version, balances(user)) == (place.version, before)
    assert [model.objects.count() for model in (StoredHand, Entry, Grading)] == [0, 0, 0]
