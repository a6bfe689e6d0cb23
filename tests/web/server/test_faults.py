"""Kills, a full disk, a database that goes away, a wrong key, and bots that throw or hang."""

import http.client
import logging
import os
import socket
import threading
import time
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest
from cryptography.fernet import Fernet
from django.db import connection
from django.test import Client

from sidepot import Action, Bot, BotError
from sidepot.bots import BOTS
from sidepot.web.core import bot_clock
from sidepot.web.core.jobs import worker
from sidepot.web.people.accounts.models import User
from sidepot.web.play.table import games
from sidepot.web.server import gateway
from sidepot.web.server.host import outages
from tests.web import kills


@pytest.fixture
def log(caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("sidepot"), "propagate", True)
    monkeypatch.setattr(outages, "_quiet_until", {})
    return caplog


@pytest.mark.slow
@pytest.mark.every_database
def test_kills_lose_nothing_and_the_audit_would_see_a_loss(room):
    room.env["SIDEPOT_LIMITS"] = "off"
    players, random = kills.crowd(room.start()), Random(0)
    for _ in range(2):
        kills.kill_and_audit(room, players, random)

    for change, finding in [
        ("UPDATE table_table SET version = version {} 1", "an action is lost"),
        ("UPDATE bankroll_bankroll SET chips = chips {} 1", "the bankroll does not follow"),
        ("UPDATE bankroll_movement SET amount = amount {} 1 WHERE reason = 'welcome'", "the ledger is out"),
    ]:
        kills.query(room, change.format("-"))
        with pytest.raises(AssertionError, match=finding):
            kills.audit(room, players)
        kills.query(room, change.format("+"))


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite can be told that its disk is full")
def test_a_full_disk_refuses_moves_in_words_and_play_goes_on_when_there_is_room(transactional_db, program, log):
    program.client.raise_request_exception = False
    table = program.post("tables", game="lhe", bots=["chump"], rebuys=True).json()

    def move():
        return program.deal(table) if table["hand_over"] else program.act(table, "call")

    def on_full_disk():
        connection.cursor().execute("PRAGMA max_page_count = 1")  # no more than it has
        return move()

    connection.cursor().execute("VACUUM")
    while (answer := on_full_disk()).status_code == 200:
        table = answer.json()

    assert (answer.status_code, answer["Retry-After"]) == (503, "5")
    assert answer.json()["detail"].startswith("the room's disk is full: nothing is lost")
    while (answer := on_full_disk()).status_code == 200:  # with other cards or another reply, the move may fit
        table = answer.json()
    assert answer.status_code == 503
    assert program.get(table).json() == table
    assert [
        (record.message.split(" (")[0], record.exc_info) for record in log.records if record.levelname == "ERROR"
    ] == [("the room's disk is full", None)]
    connection.close()
    assert move().json()["version"] == table["version"] + 1


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it stands for the temporary file")
@pytest.mark.parametrize("size", [100, 600_000], ids=["at its end", "midway"])
def test_a_full_disk_under_a_requests_body_is_put_in_words(served, log, monkeypatch, size):
    monkeypatch.setattr(gateway, "SpooledTemporaryFile", lambda _: Path("/dev/full").open("w+b"))  # noqa: SIM115
    with closing(http.client.HTTPConnection("127.0.0.1", served.port, timeout=30)) as line:
        line.request("POST", "/imports", b"x" * size)
        answer = line.getresponse()

        assert (answer.status, b"disk is full" in answer.read()) == (503, True)
    assert "Free some space" in log.text
    assert "Traceback" not in log.text


def test_a_key_that_stops_fitting_is_named_and_a_mistaken_query_is_not_taken_for_a_fault(db, log, monkeypatch):
    client = Client(raise_request_exception=False)
    client.force_login(user := User.objects.create(username="ada", first_name="Ada"))
    table_id = games.open_table(user, "nlhe", ["chump"]).table_id
    with monkeypatch.context() as patch:
        patch.setattr(User._meta.get_field("first_name"), "f", Fernet(Fernet.generate_key()))
        page = client.get("/account")
    assert (page.status_code, "key does not fit its database" in page.text) == (503, True)
    assert "with the database's own key" in log.text
    assert "Ada" in client.get("/account").text

    monkeypatch.setattr(games, "look", lambda *_: connection.cursor().execute("SELECT nonsense"))
    assert client.get(f"/api/tables/{table_id}").status_code == 500
    assert "Traceback" in log.text


class Line:
    """Stands between a room and its database, on loopback, and can be cut."""

    def __init__(self, url):
        self.far, self.port, self.ends = urlsplit(url), 0, []
        self.mend()
        self.url = self.far._replace(netloc=f"{self.far.netloc.rpartition('@')[0]}@127.0.0.1:{self.port}").geturl()

    def mend(self):
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port, self.ends = listener.getsockname()[1], [listener]
        threading.Thread(target=self._accept, args=[listener], daemon=True).start()

    def cut(self):
        for end in self.ends:
            with suppress(OSError), end:
                end.shutdown(socket.SHUT_RDWR)

    def _accept(self, listener):
        with suppress(OSError):
            while True:
                ends = [listener.accept()[0], socket.create_connection((self.far.hostname, self.far.port))]
                self.ends += ends
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=self._carry, args=pair, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)


@pytest.mark.slow
@pytest.mark.skipif(connection.vendor == "sqlite", reason="needs a database server")
@pytest.mark.every_database
def test_a_database_that_goes_away_is_named_and_the_room_goes_on_when_it_returns(room):
    line = Line(room.env["SIDEPOT_DATABASE_URL"])
    players = kills.crowd(room.start(SIDEPOT_DATABASE_URL=line.url, SIDEPOT_LIMITS="off"))
    for player in players * 3:
        player.step()

    line.cut()
    for player in players:
        with pytest.raises(AssertionError, match=r"503.*database does not answer"):
            player.step()
    assert "database does not answer" in players[-1].ask("GET", "/ranked", expected=503).text
    assert room.ask("GET", "/healthz").status == 503
    assert room.log.read_text().count("See that it is running") == 1

    line.mend()
    kills.audit(room, players)
    kills.play_during(players, lambda: None)
    kills.audit(room, players)
    line.cut()


class Moody(Bot):
    mood = "calm"

    def decide(self, view):
        while self.mood == "spinning":
            pass
        while self.mood == "blocked":
            time.sleep(0.01)
        if self.mood == "throwing":
            raise KeyError(" ".join(map(str, view.hole)))
        return Action.call()


@pytest.mark.parametrize(
    ("mood", "told", "logged"),
    [
        ("throwing", "moody failed with KeyError (test_faults.py, line", "raise KeyError"),
        ("spinning", "moody did not answer in 0.1 seconds", "was stopped"),
        ("blocked", "moody did not answer in 0.1 seconds", "was stopped"),
    ],
)
def test_a_bot_that_throws_or_hangs_is_named_and_the_move_can_be_made_again(
    program, log, monkeypatch, mood, told, logged
):
    monkeypatch.setitem(BOTS, "moody", bot_clock.clocked(Moody))
    table = program.on_turn(bots=["moody"])
    threads = set(threading.enumerate())
    with monkeypatch.context() as patch:
        patch.setattr(Moody, "mood", mood)
        patch.setattr(bot_clock, "SECONDS", 60 if mood == "throwing" else 0.1)
        answer = program.act(table, "call")
        for thread in set(threading.enumerate()) - threads:
            thread.join(30)
            assert not thread.is_alive()

    assert (answer.status_code, answer.json()["detail"][: len(told)]) == (422, told)
    assert logged in log.text
    assert program.get(table).json() == table
    assert program.act(table, "call").status_code == 200


def test_a_background_job_does_not_wait_for_ever_on_a_bot(db, monkeypatch):
    def ask_the_bot(queue, busy):
        BOTS["moody"]().decide(None)
        raise AssertionError

    monkeypatch.setitem(BOTS, "moody", type("Moody", (Moody,), {"mood": "blocked", "__module__": __name__}))
    monkeypatch.setattr(bot_clock, "SECONDS", 0.1)
    monkeypatch.setattr("sidepot.web.core.jobs.queue.is_due", ask_the_bot)
    for only_for_a_process in ("os", "django", "_end_with_server", "connection_created"):
        monkeypatch.setattr(worker, only_for_a_process, Mock())

    with pytest.raises(BotError, match="did not answer"):
        worker.main("quick", "test", str(os.getpid()))


def test_only_the_hosts_own_bots_get_a_clock_and_they_look_as_before(monkeypatch):
    built_in = dict(BOTS)
    monkeypatch.setitem(BOTS, "moody", Moody)
    bot_clock.clock_own_bots()

    assert [name for name, bot in BOTS.items() if bot not in (*built_in.values(), Moody)] == ["moody"]
    assert (BOTS["moody"].title, BOTS["moody"].policy) == ("Moody", Bot.policy)
