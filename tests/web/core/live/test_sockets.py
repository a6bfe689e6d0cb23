"""Sockets on the real server. The feed is a counter, kept in a table that has nothing to do with poker."""

import json
import threading
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID, uuid4

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, transaction
from django.db.models import F
from django.http import Http404
from django.test import Client
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus

from sidepot.web.core.limits.models import Debt
from sidepot.web.core.live import feeds, hub, sockets
from sidepot.web.people.accounts.guests import create_guest, issue_token
from sidepot.web.people.accounts.models import User
from tests.web.served import in_this_process

PATIENCE = 30  # seconds: only a broken test waits so long


@dataclass
class Count:
    version: tuple
    barred: dict

    def message(self, viewer, since):
        if error := self.barred.get(viewer.user_id):
            raise error
        return json.dumps({"now": self.version, "since": since, "for": viewer.user_id}).encode()


class Counter:
    def __init__(self):
        self.key, self.barred, self.reads = uuid4(), {}, 0
        self.path, self.row = f"/count/{self.key}", Debt.objects.filter(key=self.key.hex)
        self.feed = feeds.Feed("/count/{key:uuid}", self.versions, lambda key: self.read(key))
        Debt.objects.create(key=self.key.hex)

    def versions(self, keys):
        return {UUID(row.key): (int(row.paid_at),) for row in Debt.objects.filter(key__in=[key.hex for key in keys])}

    def read(self, key):
        self.reads += 1
        return Count(version, self.barred) if (version := self.versions([key]).get(key)) else None

    def raise_quietly(self):
        """As another process would."""
        self.row.update(paid_at=F("paid_at") + 1)

    def raise_here(self):
        with transaction.atomic():
            self.raise_quietly()
            self.feed.changed(self.key)


class Person:
    def __init__(self):
        self.user, self.browser = create_guest(), Client()
        self.browser.force_login(self.user)
        self.token, self.session = issue_token(self.user), self.browser.session.session_key


@pytest.fixture
def counter(transactional_db):
    counter = Counter()
    feeds.register(counter.feed)
    yield counter
    feeds.FEEDS.remove(counter.feed)


@pytest.fixture
def ann(transactional_db):
    return Person()


@pytest.fixture
def watch(counter):
    with ExitStack() as stack:
        served = stack.enter_context(in_this_process())

        def watch(path=counter.path, **options):
            return stack.enter_context(served.socket(path, **options))

        watch.url = served.url
        yield watch


def heard(line):
    return json.loads(line.recv(PATIENCE))


def closing(line):
    """The code, if the very next thing on the line is its end."""
    with pytest.raises(ConnectionClosed) as closed:
        line.recv(PATIENCE)
    return closed.value.rcvd.code


def refusal(watch, *path, **options):
    with pytest.raises(InvalidStatus) as refused:
        watch(*path, **options)
    assert list(json.loads(refused.value.response.body)) == ["detail"]
    return refused.value.response.status_code


def test_each_viewer_hears_at_once_and_then_of_each_commit_which_is_read_once(watch, counter, ann, monkeypatch):
    monkeypatch.setattr(hub.Hub, "_poll", lambda _: set())
    bob = Person()
    hers, his = watch(session=ann.session, origin=watch.url), watch(f"{counter.path}?since=7,2", token=bob.token)
    assert heard(hers) == {"now": [0], "since": None, "for": ann.user.pk}
    assert heard(his) == {"now": [0], "since": [7, 2], "for": bob.user.pk}
    counter.reads = 0

    counter.raise_here()

    assert heard(hers) == {"now": [1], "since": [0], "for": ann.user.pk}
    assert heard(his) == {"now": [1], "since": [0], "for": bob.user.pk}
    assert counter.reads == 1


def test_what_another_process_writes_or_deletes_is_heard(watch, counter, ann):
    heard(line := watch(f"{counter.path}?since=-1,x", token=ann.token))
    for count in (1, 2):
        counter.raise_quietly()
        assert heard(line)["now"] == [count]

    counter.row.delete()

    assert closing(line) == 4404


def test_strangers_and_other_sites_get_nothing(watch, counter, ann, settings):
    for origin in ("http://elsewhere.example", "null", "http://127.0.0.1:1", watch.url.replace("http", "https")):
        assert refusal(watch, session=ann.session, origin=origin) == 403
    for unknown in ({}, {"session": "x" * 32}, {"token": "x"}, {"token": ann.session}, {"session": "%00\\"}):
        assert refusal(watch, **unknown) == 401
    assert refusal(watch, f"/count/{uuid4()}", token=ann.token) == 404
    assert refusal(watch, "/healthz", token=ann.token) == 404
    counter.barred[ann.user.pk] = Http404()
    assert refusal(watch, token=ann.token) == 404
    settings.GUESTS = False
    assert [refusal(watch, token=ann.token), refusal(watch, session=ann.session)] == [401, 401]
    settings.HOST_NAMES = ["poker.example.org"]
    assert refusal(watch, token=ann.token) == 400


def test_the_public_address_is_an_origin_of_the_rooms_own(watch, ann, settings):
    settings.CSRF_TRUSTED_ORIGINS = ["https://poker.example.org"]

    assert heard(watch(session=ann.session, origin="https://poker.example.org"))["now"] == [0]


def test_whoever_is_shut_out_hears_no_more_and_the_others_do(watch, counter, ann):
    def change_password(person):
        person.user.set_password("violet kettle harbour")
        person.user.save()

    def expire(person):
        Session.objects.filter(pk=person.session).update(expire_date=timezone.now() - timedelta(seconds=1))

    def suspend(person):
        User.objects.filter(pk=person.user.pk).update(is_active=False)

    ways = [
        ("session", lambda person: person.browser.post("/sign-out"), 4401),
        ("session", change_password, 4401),
        ("session", expire, 4401),
        ("session", suspend, 4401),
        ("token", suspend, 4401),
        ("token", lambda person: person.user.tokens.all().delete(), 4401),
        ("session", lambda person: person.user.delete(), 4401),
        ("session", lambda person: counter.barred.update({person.user.pk: Http404()}), 4404),
        ("token", lambda person: counter.barred.update({person.user.pk: ZeroDivisionError()}), 4500),
    ]
    heard(staying := watch(token=ann.token))
    for count, (kind, shut_out, code) in enumerate(ways, 1):
        person = Person()
        User.objects.update(is_guest=False)  # a guest can't sign out
        heard(line := watch(**{kind: getattr(person, kind)}))

        shut_out(person)
        counter.raise_here()

        assert (closing(line), heard(staying)["now"]) == (code, [count])


def test_a_signed_out_socket_is_closed_though_nothing_happens(watch, ann, monkeypatch):
    monkeypatch.setattr(hub, "RECHECK_SECONDS", 0)
    heard(line := watch(session=ann.session))

    ann.browser.logout()

    assert closing(line) == 4401


def test_a_change_made_while_the_database_fails_is_heard_afterwards(watch, counter, ann, monkeypatch):
    monkeypatch.setattr(hub, "_RETRY_SECONDS", 0.01)
    heard(line := watch(token=ann.token))

    def fail(key):
        raise OperationalError

    with monkeypatch.context() as outage:
        outage.setattr(counter, "read", fail)
        counter.raise_here()
        assert refusal(watch, token=ann.token) == 503

    assert heard(line)["now"] == [1]


def test_a_person_and_an_address_have_so_many_sockets(watch, ann, settings, monkeypatch):
    settings.LIMITS = 1
    monkeypatch.setattr(sockets, "AT_ONCE", {"person": 2, "address": 3})
    for _ in range(2):
        watch(token=ann.token)
    assert refusal(watch, token=ann.token) == 429

    watch(token=Person().token)
    assert refusal(watch, token=Person().token) == 429


def test_a_client_may_say_ping_and_nothing_else(watch, ann):
    lines = [watch(token=ann.token) for _ in range(3)]
    for line, said in zip(lines, ["ping", '{"action": "fold"}', "x" * (sockets.LARGEST_MESSAGE + 1)], strict=True):
        heard(line)
        line.send(said)

    assert [lines[0].recv(PATIENCE), closing(lines[1]), closing(lines[2])] == ["pong", 1008, 1009]


def test_a_client_that_stops_reading_is_closed_with_no_gap_in_what_it_got(watch, counter, ann, monkeypatch):
    """Messages of 4 MB soon fill the system's buffers."""
    monkeypatch.setattr(sockets, "MOST_BEHIND", 2)
    told, plain = threading.Semaphore(0), Count.message
    monkeypatch.setattr(Count, "message", lambda *given: (told.release(), plain(*given) + b" " * 2**22)[1])
    line = watch(token=ann.token, max_size=None, max_queue=1)
    for _ in range(15):
        assert told.acquire(timeout=PATIENCE)
        counter.raise_here()

    counts = []
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        while True:
            counts += heard(line)["now"]
    assert (closed.value.rcvd.code, counts) == (1013, list(range(len(counts))))


def test_a_stop_tells_the_sockets_to_come_back(counter, ann):
    with ExitStack() as stack:
        with in_this_process() as served:
            heard(line := stack.enter_context(served.socket(counter.path, token=ann.token)))

        assert closing(line) == 1012
