"""Players who keep their own record of what the room has told them, and an audit of the room against it."""

import http.client
import re
import sqlite3
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random
from urllib.parse import unquote, urlencode, urlsplit
from uuid import UUID

import psycopg
import pymysql

PASSWORD = "violet kettle harbour"
WELCOME, BUY_IN = 10_000, 1000  # docs/play/ranked.md
_CSRF = "t" * 32


def _connect(room):
    url = urlsplit(room.env["SIDEPOT_DATABASE_URL"])
    if not url.scheme:
        return sqlite3.connect(room.home / "sidepot.sqlite3", 20, isolation_level=None)
    if url.scheme.startswith("postgres"):
        return psycopg.connect(url.geturl(), autocommit=True)
    login = {"user": unquote(url.username), "password": unquote(url.password or "")}
    return pymysql.connect(host=url.hostname, port=url.port or 3306, database=url.path[1:], autocommit=True, **login)


def query(room, statement):
    with closing(_connect(room)) as database:
        cursor = database.cursor()
        cursor.execute(statement)
        return list(cursor.fetchall()) if cursor.description else []


class Guest:
    """Plays practice games of 10,000 chips a seat, by token."""

    def __init__(self, room, seed, game="nlhe"):
        self.room, self.random, self.game = room, Random(seed), game
        self.tables, self.table = {}, None  # as last acknowledged, by id; the id of the one in play
        self.unanswered, self.acknowledged = False, 0
        self.headers = self.join()

    def join(self):
        return {"Authorization": f"Bearer {self.room.ask('POST', '/api/guests').json['token']}"}

    def ask(self, method, path, body=None, expected=200, **headers):
        answer = self.room.ask(method, path, body, **self.headers | headers)
        assert answer.status == expected, (path, answer.status, answer.text[:300])
        return answer

    def note(self, table):
        self.tables[table["id"]] = table
        self.table = None if table["game_over"] else table["id"]

    def look(self, table_id):
        return self.ask("GET", f"/api/tables/{table_id}").json

    def step(self):
        self.unanswered = True
        if self.table is None:
            self.sit_down()
        else:
            self.play(self.tables[self.table])
        self.unanswered = False
        self.acknowledged += 1

    def sit_down(self):
        self.note(self.ask("POST", "/api/tables", {"game": self.game, "bots": ["chump", "weak"]}).json)

    def play(self, table):
        route, move = "hands", {}
        if legal := table["legal"]:
            route, move = "actions", {"action": "call"}
            if legal["to_call"] > 5 * table["big_blind"] or self.random.random() < 0.2:
                move = {"action": "fold"}
            elif legal["min_raise_to"] and self.random.random() < 0.15:
                move = {"action": "raise", "to": legal["min_raise_to"]}
        self.note(self.ask("POST", f"/api/tables/{table['id']}/{route}", {"version": table["version"], **move}).json)

    def check(self):
        """The table is as last acknowledged. A move in flight may have been stored, with its answer lost."""
        if self.table:
            known, now = self.tables[self.table], self.look(self.table)
            assert now == known or (self.unanswered and now["version"] == known["version"] + 1), "an action is lost"
            self.note(now)
            self.check_chips(now)
        self.unanswered = False

    def check_chips(self, table):
        assert table["pot"] + sum(seat["stack"] for seat in table["seats"]) == 30_000, "a chip is lost"


class Member(Guest):
    """Buys in to ranked games, plays and cashes out, as a browser does."""

    def __init__(self, room, seed):
        self.name, self.settled = f"member{seed}", {}  # what each closed table paid out
        super().__init__(room, seed)

    def join(self):
        self.headers = {"Cookie": f"sidepot_csrf={_CSRF}", "X-CSRFToken": _CSRF}
        details = {"first_name": "Zoë", "last_name": "B", "username": self.name, "email": f"{self.name}@example.org"}
        answer = self.submit("/register", **details, password=PASSWORD, password_again=PASSWORD)
        session = re.search(r"sidepot_session=\w+", str(answer.headers))[0]
        self.headers["Cookie"] += f"; {session}"
        self.ask("GET", "/ranked")
        return self.headers

    def submit(self, path, **fields):
        return self.ask("POST", path, urlencode(fields), 302, **{"Content-Type": "application/x-www-form-urlencoded"})

    def sit_down(self):
        table_id = re.search(r"/tables/([\w-]+)", self.submit("/ranked/buy-in", lineup="kitchen").headers["Location"])[
            1
        ]
        self.tables[table_id] = {"version": 1}  # acknowledged, though not yet seen
        self.note(self.look(table_id))

    def play(self, table):
        if table["hand_over"] and self.random.random() < 0.15:
            self.submit(f"/ranked/{table['id']}/cash-out")
            self.tables[self.table], self.table = table | {"version": table["version"] + 1}, None
        else:
            super().play(table)

    def check(self):
        """The bankroll must follow from the tables alone."""
        super().check()
        (me,) = query(self.room, f"SELECT id FROM accounts_user WHERE username = '{self.name}'")[0]
        mine = f"SELECT t.id, game_over FROM table_table t JOIN table_chair c ON c.table_id = t.id WHERE user_id = {me}"
        closed = {str(UUID(str(table_id))): bool(over) for table_id, over in query(self.room, mine)}
        assert self.tables.keys() <= closed.keys(), "a buy-in is lost"
        self.table, behind = None, 0
        for table_id in closed.keys() - self.settled.keys():
            table = self.tables[table_id] = self.look(table_id)
            stack = table["seats"][table["seat"]]["stack"]
            if closed[table_id]:
                self.settled[table_id] = stack
            else:
                assert self.table is None, "two ranked games at once"
                self.table, behind = table_id, stack
        wallet = WELCOME - BUY_IN * len(closed) + sum(self.settled.values())
        held = query(self.room, f"SELECT chips, at_table - in_pot FROM bankroll_bankroll WHERE user_id = {me}")
        assert held == [(wallet, behind)], "the bankroll does not follow from the games"

    def check_chips(self, table):
        """The bots rebuy, so `check` counts the member's own."""


def versions(room):
    return {str(UUID(str(key))): version for key, version in query(room, "SELECT id, version FROM table_table")}


def audit(room, players):
    """While nobody plays."""
    stored = versions(room)
    for player in players:
        assert all(stored.get(key, 0) >= table["version"] for key, table in player.tables.items()), "an action is lost"
        player.check()

    sums = Counter()
    for user, source, target, amount in query(room, "SELECT user_id, source, target, amount FROM bankroll_movement"):
        sums[user, source] -= amount
        sums[user, target] += amount
    for user, *held in query(room, "SELECT user_id, chips, at_table, points FROM bankroll_bankroll"):
        assert held == [sums[user, account] for account in ("chips", "at_table", "points")], "the ledger is out"

    finished = {key: t["hand"] - (not t["hand_over"]) for player in players for key, t in player.tables.items()}
    for kept in ("table_hand", "notepad_entry"):
        rows = query(room, f"SELECT table_id, COUNT(*) FROM {kept} WHERE table_id IS NOT NULL GROUP BY table_id")
        counts = {str(UUID(str(key))): count for key, count in rows}
        assert {key: counts.get(key, 0) for key in finished} == finished, "a finished hand is lost"


def crowd(room):
    return [Guest(room, 1), Guest(room, 2, "lhe"), Member(room, 3), Member(room, 4)]


def play_during(players, event):
    """All play flat out from before `event()` until after it, or until the room is gone. Gives what it gives."""
    enough, started = threading.Event(), threading.Barrier(len(players) + 1)

    def play(player):
        try:
            try:
                player.step()
            finally:
                started.wait()  # a first step can take seconds: of imports, or of the clocks' grace
            while not enough.is_set():
                player.step()
        except (OSError, http.client.HTTPException):
            pass

    with ThreadPoolExecutor(len(players)) as pool:
        playing = [pool.submit(play, player) for player in players]
        try:
            started.wait()
            outcome = event()
        finally:
            enough.set()
    for player in playing:
        player.result()
    return outcome


def kill_and_audit(room, players, random, *options):
    """Gives how many moves were stored with their answers lost: the kills that came closest."""
    play_during(players, lambda: (time.sleep(random.uniform(0, 0.4)), room.kill_all()))
    # To the database, this is an hour more on every clock in the world.
    query(room, "UPDATE live_pulse SET at = at - 3600, lost = lost - 3600")
    told = [sum(table["version"] for table in player.tables.values()) for player in players]
    audit(room.start(*options), players)
    return sum(sum(table["version"] for table in p.tables.values()) > was for p, was in zip(players, told, strict=True))
