"""What the users of a stored room do once it is open. See `room.py`."""

import json
from collections import Counter

from django.apps import apps
from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test import Client
from django_tasks_db.models import DBTaskResult

from sidepot.history.phh.codec import write_hand
from sidepot.stats.habits import habits_in
from sidepot.web.core import jobs
from sidepot.web.core.jobs.worker import work_off
from sidepot.web.play.table.models import StoredHand
from sidepot.web.study.notepad.models import Entry, StatTally
from sidepot.web.study.notepad.phh.removing import forget
from sidepot.web.study.tracker.report import TrackerReport
from tests.web.served import skip_ahead


class Visitor:
    """Comes in with a password, a token or a cookie. A refusal is an error."""

    def __init__(self, username=None, password=None, token=None, session=None):
        self.client = Client(SERVER_NAME="localhost", headers={"Authorization": f"Bearer {token}"} if token else {})
        if session:
            self.client.cookies[session["name"]] = session["value"]
        if password:
            self.submit("/sign-in", username=username, password=password)

    @property
    def session(self):
        name = settings.SESSION_COOKIE_NAME
        return {"name": name, "value": self.client.cookies[name].value}

    def get(self, path):
        return _expect(200, self.client.get(path))

    def send(self, path, method="post", **body):
        return _expect(200, getattr(self.client, method)(path, body, content_type="application/json")).json()

    def upload(self, path, **form):
        return _expect(200, self.client.post(path, form)).json()

    def submit(self, path, **form):
        """Gives the address that a form leads to."""
        return _expect(302, self.client.post(path, form))["Location"].partition("#")[0]

    def table(self, address):
        return self.get(f"/api{address}").json()

    def act(self, table):
        """Calls, throws one card, or smiles."""
        own = table["seats"][table["seat"]]["cards"]
        moves = {"bet": {}, "discard": {"cards": own[:1]}, "face": {"face": "smile"}}
        kind = table["legal"]["kind"]
        move = {"action": "call" if kind == "bet" else kind, **moves[kind]}
        return self.send(f"/api/tables/{table['id']}/actions", version=table["version"], **move)

    def finish(self, table):
        while not table["hand_over"]:
            table = self.act(table)
        return table

    def deal(self, table):
        return self.send(f"/api/tables/{table['id']}/hands", version=table["version"])


def _expect(status, response):
    assert response.status_code == status, (
        response.request["PATH_INFO"],
        response.status_code,
        response.getvalue()[-900:],
    )
    return response


def run_jobs():
    for queue in jobs.QUEUES:
        work_off(queue, "test")
    assert not (failed := DBTaskResult.objects.failed().first()), failed.traceback


def finished_hands():
    sittings = [hand.sitting() for hand in StoredHand.objects.order_by("id")]
    return [(write_hand(sitting.hand), sitting.to_json()) for sitting in sittings]


def tracked(guide):
    """The account's counts: in its sums, in the tracker, and by a replay of its hands. Then its imports are removed."""
    visitor = Visitor(**guide["people"]["account"]["entry"])
    visitor.get("/tracker")
    own = Entry.objects.filter(user=visitor.client.session["_auth_user_id"])
    user_id, replayed, summed, reported = own[0].user_id, Counter(), Counter(), Counter()
    for entry in own.filter(counted=True).exclude(seat=None):
        replayed.update(habits_in(entry.hand().state)[entry.seat])
    for tally in StatTally.objects.filter(user=user_id, topic="position"):
        summed.update({name: tally.sums.get(name, 0) for name in replayed})
    for kind in ("cash", "tournaments", "here"):
        sample = TrackerReport(user_id, {"kind": kind}, "home").sample
        reported.update({name: int(sample.count(name).sum()) for name in replayed})
    forget(own.filter(source="imported"))
    left = StatTally.objects.filter(user=user_id, source__in=("imported", "tournament"))
    return replayed, summed, reported, [name for tally in left for name, n in tally.sums.items() if round(n, 6)]


def look(guide):
    """What each person is shown, by address. Nothing here needs a kernel."""
    migrations = MigrationLoader(connection)
    known = {*migrations.disk_migrations, *(old for new in migrations.replacements.values() for old in new.replaces)}
    assert not (lost := [key for key in migrations.applied_migrations if key not in known]), f"{lost} are gone"
    for model in apps.get_models():
        list(model._base_manager.all())  # a column that no migration added fails here, and so does a wrong cipher
    seen = {}
    for name, person in guide["people"].items():
        visitor = Visitor(**person["entry"])
        seen[name] = {path: json.loads(visitor.get(path).getvalue()) for path in person["answers"]}
        for path, words in person["pages"].items():
            assert words in visitor.get(path).text, f"{path} doesn't show {name} {words!r}"
    return seen


def play_on(guide):
    """Takes up all that was left unfinished, and gives what the stored solution says."""
    visitors = {name: Visitor(**person["entry"]) for name, person in guide["people"].items()}
    host, left = visitors["account"], guide["left"]
    solved = {path: host.get(path).json() for path in left["solution"]}

    run_jobs()
    assert host.get(left["review"]).json()["status"] == "done"
    assert host.get(left["import"]).json()["added"] == 1
    assert host.get(left["solve"]).json()["stage"] == "done"

    bout = host.get(left["bout"]).json()
    assert host.send(f"{left['bout']}/actions", version=bout["version"], action=bout["hand"]["actions"][0])["choices"]
    for question in left["questions"]:
        host.submit(question, answer="cc")
        assert 'id="verdict"' in host.get(question).text

    watched = _hands_watched(host)
    for name, address in [*left["tables"], ("account", host.submit(left["save"]))]:
        table = visitors[name].table(address)
        assert not table["hand_over"]
        ended = visitors[name].finish(table)
        assert _chips(ended) == _chips(table)
        assert ended["game_over"] or visitors[name].deal(ended)["hand"] == table["hand"] + 1
    assert _hands_watched(host) > watched > 0, "pro has started its notes again"

    if "friends" in left:  # 0.1.0 had neither of these
        host.send(f"/api{left['friends']}/commands", do="pause", on=False)
        _play_live_hand_out(left["friends"], host, visitors["guest's program"])
        _play_live_hand_out(f"/tables/{host.table(left['tournament'])['table']}", host)

    books = json.loads(visitors["ranked player"].get("/account/export").getvalue())["bankroll"]
    for account, balance in books["balances"].items():
        rows = books["ledger"]
        assert balance == sum(row["amount"] * ((row["target"] == account) - (row["source"] == account)) for row in rows)
    return solved


def _play_live_hand_out(address, *people):
    begun = table = people[0].table(address)
    assert not begun["hand_over"]
    while table["hand"] == begun["hand"] and not table["hand_over"]:
        if turns := [(person, seen) for person in people if (seen := person.table(address))["legal"]]:
            Visitor.act(*turns[0])
        else:
            skip_ahead(1)
        table = people[0].table(address)
    assert _chips(table) == _chips(begun)


def _chips(table):
    return table["pot"] + sum(seat["stack"] for seat in table["seats"])


def _hands_watched(visitor):
    return next(notes["hands"] for notes in visitor.get("/api/notes").json()["practice"] if notes["bot"] == "pro")
