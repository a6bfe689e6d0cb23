"""Tournaments in a room whose clocks the test moves."""

from random import Random

import pytest

from sidepot.play.tournament.state import TournamentState
from sidepot.web.core.live import room_time
from sidepot.web.core.live.clocks import CLOCKS
from sidepot.web.play.friends import tables
from sidepot.web.play.tournaments import director, storing
from sidepot.web.play.tournaments.models import StoredTournament
from tests.web.served import skip_ahead


def seed(number=1):
    """An autouse fixture, for seats, decks and the bots' choices."""

    @pytest.fixture(autouse=True)
    def seeded(monkeypatch):
        random = Random(number)
        for module, name in (storing, "RANDOM"), (director, "RANDOM"), (tables, "_RANDOM"):
            monkeypatch.setattr(module, name, random)

    return seeded


def stored(key=None):
    rows = StoredTournament.objects.filter(**{"id": key} if key else {})
    return TournamentState.from_text(rows.latest("created").state)


def tick():
    """Skips to the next thing that is due. False if nothing is."""
    rows = (clock.model.objects.exclude(due_at=None).values_list("due_at", flat=True) for clock in CLOCKS)
    if dues := [due for some in rows for due in some]:
        skip_ahead(max(min(dues) - room_time.now(), 0) + 0.01)
    return bool(dues)


def all_in(table):
    most = table["legal"]["max_raise_to"]
    return {"version": table["version"]} | ({"action": "raise", "to": most} if most else {"action": "call"})


class Entrants:
    """Clients in one tournament, by name: programs' or browsers'. The first is the host."""

    def __init__(self, key, clients):
        self.id, self.clients = key, clients

    @classmethod
    def open(cls, new_program, names="Ann", **terms):
        first, *others = names.split()
        host = new_program()
        opened = host.post("tournaments", **{"open_seats": len(others), "name": first, "stack": 200} | terms)
        assert opened.status_code == 200, opened.json()
        entrants = cls(opened.json()["id"], {first: host.client})
        entrants.new_program, entrants.invite = new_program, opened.json()["invite"]
        for name in others:
            assert entrants.join(name).status_code == 200
        return entrants

    def post(self, name, path, /, **body):
        return self.clients[name].post(f"/api/{path}", body, content_type="application/json")

    def join(self, name, **more):
        self.clients[name] = self.new_program().client
        return self.post(name, f"invites/{self.invite}", name=name, **more)

    def look(self, name="Ann"):
        return self.clients[name].get(f"/api/tournaments/{self.id}").json()

    def table(self, name="Ann"):
        table_id = self.look(name)["table"]
        return table_id and self.clients[name].get(f"/api/tables/{table_id}").json()

    def do(self, name, do, **more):
        return self.post(name, f"tournaments/{self.id}/commands", do=do, **more)

    def token(self, name):
        return self.clients[name].defaults["HTTP_AUTHORIZATION"].removeprefix("Bearer ")

    def step(self, action=None):
        """Somebody takes this action or goes all-in, or else time passes."""
        for name in self.clients:
            if (table := self.table(name)) and table["legal"]:
                move = {"version": table["version"], "action": action} if action else all_in(table)
                assert self.post(name, f"tables/{table['id']}/actions", **move).status_code == 200
                return
        assert tick(), "the tournament has stuck"

    def until(self, condition):
        while not condition():
            self.step()
        return self

    def on_turn(self, name="Ann"):
        self.until(lambda: (self.table(name) or {}).get("legal"))
        return self.table(name)

    def finish(self):
        return self.until(lambda: stored(self.id).over)
