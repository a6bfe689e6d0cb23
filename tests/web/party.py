"""Friends at one table of a real server, by token. For `kills.py` they are one more player."""

import time
from random import Random
from uuid import UUID

from tests.web.kills import query
from tests.web.room import open_socket

PATIENCE = 120  # seconds: only a table that has stuck waits so long


class Friend:
    def __init__(self, room):
        self.room, self.token = room, room.ask("POST", "/api/guests").json["token"]

    def ask(self, method, path, body=None):
        answer = self.room.ask(method, f"/api/{path}", body, Authorization=f"Bearer {self.token}")
        assert answer.status == 200, (path, answer.status, answer.text[:300])
        return answer.json

    def watch(self, table_id):
        return open_socket(self.room.port, f"/api/tables/{table_id}/live", token=self.token)


def time_outs(table):
    return [line["text"] for line in table["chat"] if "out of time" in line["text"]]


class Party:
    """One friend on each of `rooms`, and a bot. The first is the host. Each hand follows the last at once."""

    def __init__(self, rooms, seed=0, clock=60):
        self.room, self.random = rooms[0], Random(seed)
        self.tables, self.acknowledged = {}, 0  # it has no table of one person
        self.host, *guests = self.friends = [Friend(room) for room in rooms]
        terms = {"open_seats": len(guests), "bots": ["chump"], "clock": clock, "time_bank": 0, "pause": 0.0}
        table = self.host.ask("POST", "tables", terms | {"rebuys": True})
        self.id, self.by_seat = table["id"], {table["seat"]: self.host}
        for number, guest in enumerate(guests):
            self.by_seat[guest.ask("POST", f"invites/{table['invite']}", {"name": f"Friend {number}"})["seat"]] = guest
        self.told = self.host.ask("POST", f"tables/{self.id}/hands", {"version": table["version"]})

    def look(self):
        return self.host.ask("GET", f"tables/{self.id}")

    def step(self):
        """Whoever is next acts, once the dealer and the bot have."""
        began = time.monotonic()
        while not ((turn := (table := self.look())["turn"]) and turn["seat"] in self.by_seat):
            waited = time.monotonic() - began
            assert waited < PATIENCE, "the table has stuck"
            time.sleep(min(waited / 4, 0.5))
        move = {"version": table["version"], "action": "fold" if self.random.random() < 0.3 else "call"}
        self.told = self.by_seat[turn["seat"]].ask("POST", f"tables/{self.id}/actions", move)
        self.acknowledged += 1

    def check(self):
        """The dealer and the bot may play on meanwhile, but no friend does."""
        table = self.look()
        # Were the last action lost, it would be that friend's turn again, and nobody else could move the table on.
        assert table["version"] >= self.told["version"], "an action is lost"
        members = table["members"]
        assert sum(member["stack"] - member["brought"] for member in members) == 0, "a chip is lost"
        chips = table["pot"] + sum(seat["stack"] for seat in table["seats"])
        assert table["hand_over"] or chips == sum(member["brought"] for member in members), "a chip is lost"
        assert not time_outs(table), "somebody was timed out"
        assert not table["turn"] or table["turn"]["seconds"] != 0, "somebody's clock ran out"

        rows = query(self.room, "SELECT table_id, COUNT(*) FROM notepad_entry GROUP BY table_id, user_id")
        kept = [count for table_id, count in rows if UUID(str(table_id)) == UUID(self.id)] or [0] * len(self.friends)
        assert len(kept) == len(self.friends), "a finished hand is lost"
        assert min(kept) >= table["hand"] - (not table["hand_over"]), "a finished hand is lost"
