"""Which guests are erased, and when."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from sidepot.rules import Action
from sidepot.web.core.limits import sweeping
from sidepot.web.people.accounts.guests import create_guest, issue_token
from sidepot.web.people.accounts.models import User
from sidepot.web.people.appearance.models import Appearance
from sidepot.web.play.lobby.models import LastChoices
from sidepot.web.play.saves import saving
from sidepot.web.play.table import games
from sidepot.web.play.table.models import StoredTable
from sidepot.web.study.drills.models import Question
from sidepot.web.study.imports import uploads
from sidepot.web.study.notepad.models import RivalNote
from sidepot.web.study.solver.models import Solve
from tests.web.coach_kit import facing_the_bet
from tests.web.reports_kit import stopped_report
from tests.web.routes_kit import owner

pytestmark = pytest.mark.django_db


class Days:
    def __init__(self):
        self.today = timezone.localdate()

    def open(self, days):
        """The room sweeps today, and on each of so many more days."""
        sweeping.sweep()
        for _ in range(days):
            self.closed(1)
            sweeping.sweep()

    def closed(self, days):
        self.today += timedelta(days)


@pytest.fixture
def days(monkeypatch):
    days = Days()
    monkeypatch.setattr(timezone, "localdate", lambda: days.today)
    return days


def seat(guest):
    return games.sit_down(guest, facing_the_bet(), 0).table_id


def finish_a_hand(guest):
    games.act(guest, table := seat(guest), 1, Action.fold())
    games.abandon(guest, table)


def here():
    return set(User.objects.filter(is_active=True).values_list("username", flat=True))


MADE = {
    "hand": finish_a_hand,
    "save": lambda guest: saving.save(guest, seat(guest), "mine", overwrite=False),
    "import": lambda guest: uploads.receive(guest, [SimpleUploadedFile("a.txt", b"hands")], ""),
    "move": lambda guest: StoredTable.objects.filter(id=seat(guest)).update(version=2),
    "loaded game": lambda guest: games.resume(guest, facing_the_bet(), 0),
    "solve": lambda guest: Solve.objects.create(user=guest),
    "report": stopped_report,
    "answer": lambda guest: Question.objects.create(user=guest, answered=timezone.now()),
    "note": lambda guest: RivalNote.objects.create(user=guest, text="bluffs"),
    "look": lambda guest: Appearance.objects.create(user=guest),
}


def test_by_default_only_a_guest_who_made_nothing_is_erased(days):
    for name, make in MADE.items():
        make(User.objects.create(username=name, is_guest=True))
    idle = create_guest()
    seat(idle)
    issue_token(idle)
    LastChoices.objects.create(user=idle, values={})
    Question.objects.create(user=idle)

    days.open(90)
    assert here() == {*MADE, idle.username}
    days.open(1)
    assert here() == set(MADE)
    assert User.objects.count() == len(MADE)


def test_where_the_host_opts_in_an_absent_guest_goes_with_every_row(days, settings, run_jobs):
    settings.GUEST_DAYS = 3
    owner().user.bankroll.delete()
    User.objects.update(is_guest=True)
    run_jobs()

    days.open(3)
    assert here() == {"ada"}
    days.open(1)

    ours = [model for model in apps.get_models() if model.__module__.startswith("sidepot.")]
    assert {model.__name__ for model in ours if model.objects.exists()} <= {"Movement", "Debt", "Calendar", "Pulse"}


@pytest.mark.parametrize("closed", [2, 1000])
def test_days_with_the_room_closed_do_not_count(days, settings, closed):
    settings.GUEST_DAYS = 3
    User.objects.create(username="early", is_guest=True)
    days.open(2)
    User.objects.create(username="late", is_guest=True)
    days.open(1)

    days.closed(closed)  # as when a backup of that age is restored
    days.open(0)
    assert here() == {"early", "late"}
    days.open(2)
    assert here() == {"late"}
    days.open(1)
    assert here() == set()


def test_a_database_that_was_never_swept_loses_nobody_at_its_first_sweep(days, settings):
    settings.GUEST_DAYS = 3
    guest = create_guest()

    days.closed(1000)
    days.open(3)

    assert here() == {guest.username}


def test_opting_in_gives_a_guest_who_is_long_gone_a_whole_stay(days, settings):
    finish_a_hand(guest := create_guest())
    days.open(0)
    User.objects.update(kept_until=days.today - timedelta(500))

    settings.GUEST_DAYS = 3
    days.open(3)
    assert here() == {guest.username}
    days.open(1)
    assert here() == set()


def test_a_visit_or_an_account_keeps_a_guest(days, settings, new_program):
    settings.GUEST_DAYS = 3
    program, returning, registered = new_program(), Client(), Client()
    for client in (returning, registered):
        client.post("/play")
    names = dict.fromkeys(["first_name", "last_name", "username"], "ada") | {"email": "a@example.org"}
    registered.post("/register", names | dict.fromkeys(["password", "password_again"], "four unrelated words"))

    days.open(2)
    assert returning.get("/").cookies["sidepot_session"]["max-age"] == 400 * 86_400
    program.client.get("/api/notes")
    days.open(3)

    assert len(here()) == 3
    assert registered.session.get_expiry_age() == 365 * 86_400


def test_a_table_left_open_keeps_a_guests_session(days, client):
    client.post("/play")

    days.open(2)

    assert client.get("/api/notes").cookies["sidepot_session"]["max-age"] == 400 * 86_400


@pytest.mark.parametrize("stay", [None, 30])
def test_guests_are_told_if_and_only_if_they_can_lose_something(client, settings, stay):
    settings.GUEST_DAYS = stay
    client.post("/play")

    assert ["after 30 days away" in client.get(path).text for path in ("/", "/saves")] == [bool(stay)] * 2
    assert Client().post("/api/guests").json()["erased_after_days"] == stay
    User.objects.update(is_guest=False)
    assert "days away" not in client.get("/").text
