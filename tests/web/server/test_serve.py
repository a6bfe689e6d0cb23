"""`sidepot serve` and `sidepot host` as real processes, on the database under test."""

import http.client
import json
import os
import queue
import re
import signal
import socket
import socketserver
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from copy import copy
from urllib.parse import urlencode

import psutil
import pytest

from tests.web.room import Room

PASSWORD = "violet kettle harbour"


class Player:
    def __init__(self, room):
        self.room = room
        self.headers = {"Authorization": f"Bearer {room.ask('POST', '/api/guests').json['token']}"}
        self.table = room.ask("POST", "/api/tables", {"game": "lhe", "bots": ["weak"]}, **self.headers).json

    def look(self):
        return self.room.ask("GET", f"/api/tables/{self.table['id']}", **self.headers).json

    def move(self):
        route, move = ("hands", {}) if self.table["hand_over"] else ("actions", {"action": "call"})
        body = {"version": self.table["version"], **move}
        return self.room.ask("POST", f"/api/tables/{self.table['id']}/{route}", body, **self.headers)


def post_form(room, path, fields, **headers):
    token = "t" * 32
    headers |= {"Cookie": f"sidepot_csrf={token}", "Content-Type": "application/x-www-form-urlencoded"}
    return room.ask("POST", path, urlencode(fields | {"csrfmiddlewaretoken": token}), **headers)


def refusal(done):
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.mark.slow
@pytest.mark.every_database
def test_parallel_requests_act_once_and_a_killed_server_loses_no_acknowledged_action(room):
    room.start()
    assert [room.ask("GET", path).status for path in ("/healthz", "/static/js/play/main.js")] == [200, 200]
    assert room.ask("GET", "/", Host="elsewhere.example").status == 400
    idle, *players = (Player(room) for _ in range(4))

    with ThreadPoolExecutor(6) as pool:
        for _ in range(5):
            answers = sorted(pool.map(Player.move, [idle] * 6), key=lambda answer: answer.status)
            assert [answer.status for answer in answers] == [200] + [409] * 5
            assert answers[0].json["version"] == idle.table["version"] + 1
            idle.table = answers[0].json

        def play_until_killed(player):
            with suppress(OSError, http.client.HTTPException, ValueError):
                while True:
                    answer = player.move()
                    assert answer.status == 200
                    player.table = answer.json
                    if player.table["version"] == 12:
                        room.kill()

        list(pool.map(play_until_killed, players))

    room.start()
    assert idle.look() == idle.table
    assert max(player.table["version"] for player in players) == 12
    for player in players:
        now = player.look()
        # The move in flight may have been stored, with its answer lost.
        assert now == player.table or now["version"] == player.table["version"] + 1
    assert "not clean" in room.log.read_text()
    assert os.name == "nt" or not any(file.stat().st_mode & 0o077 for file in room.home.iterdir())


@pytest.mark.slow
@pytest.mark.marathon
def test_two_servers_on_one_database_serve_the_same_game_in_turn(room, tmp_path):
    database = room.env["SIDEPOT_DATABASE_URL"] or f"sqlite:///{room.home / 'sidepot.sqlite3'}"
    player = Player(room.start())
    other = Room(tmp_path / "elsewhere", database)
    with ExitStack() as stack, ThreadPoolExecutor(2) as pool:
        stack.callback(other.kill)
        other.start(SIDEPOT_SECRET_KEY=(room.home / "secret.key").read_text())
        twin = copy(player)
        twin.room = other
        while player.table["hand"] < 4:
            moved = player.move()
            assert (moved.status, twin.move().status) == (200, 409)
            assert twin.look() == moved.json
            assert sum(seat["stack"] for seat in moved.json["seats"]) + moved.json["pot"] == 20_000
            player.table = twin.table = moved.json
            player, twin = twin, player

        for _ in range(5):
            won, lost = sorted(pool.map(Player.move, [player, twin]), key=lambda answer: answer.status)
            assert (won.status, lost.status) == (200, 409)
            player.table = twin.table = won.json

        room.kill()
        player.room = other
        assert player.look() == player.table
        assert player.move().status == 200


@pytest.mark.slow
def test_hundreds_of_open_connections_keep_nobody_out(room):
    room.start()
    with ExitStack() as stack:
        for _ in range(210):
            connection = stack.enter_context(closing(http.client.HTTPConnection("127.0.0.1", room.port, timeout=30)))
            connection.request("GET", "/healthz")
            assert connection.getresponse().status == 200


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


def workers(room, count):
    return until(lambda: len(found := room.workers()) == count and found)


def ask_of(process, player, method, path, body=None):
    with closing(player.room.line_to(process.pid)) as line:
        line.request(method, path, body and json.dumps(body), player.headers)
        return json.load(line.getresponse())


@pytest.mark.slow
def test_each_worker_answers_and_one_that_dies_is_replaced(room, tmp_path):
    (tmp_path / "mine.py").write_text(
        "from sidepot import Action, Bot\nclass Limper(Bot):\n    def decide(self, view): return Action.call()"
    )
    room.start("--workers", "3", "--bot", f"{tmp_path / 'mine.py'}:Limper")
    server, (first, second) = psutil.Process(room.process.pid), workers(room, 2)
    player = Player(room)
    path = f"/api/tables/{player.table['id']}"
    assert ask_of(first, player, "GET", path) == player.table
    assert "limper" in ask_of(first, player, "POST", "/api/tables", {"bots": ["nobody"]})["detail"]

    first.kill()
    until(lambda: "is replaced" in room.log.read_text())
    crew = workers(room, 2)
    assert first not in crew
    (replacement,) = set(crew) - {second}
    assert ask_of(replacement, player, "GET", path) == player.table

    while player.table["hand"] < 3:
        player.table = player.move().json
    (grader,) = until(lambda: room.children("sidepot.web.core.jobs.worker"))
    assert grader.parent() == server
    assert len(list(room.home.glob("*.running"))) == 1

    room.stop()
    assert not any(map(is_alive, [*crew, grader]))
    assert not list(room.home.glob("*.running"))
    assert "Traceback" not in room.log.read_text()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux deals connections evenly")
def test_two_workers_share_the_connections_evenly_and_let_no_other_room_join_them(room):
    (worker,) = workers(room.start("--workers", "2"), 1)
    with ExitStack() as stack:
        stack.enter_context(closing(room.line_to(worker.pid)))
        for _ in range(200):
            line = stack.enter_context(closing(http.client.HTTPConnection("127.0.0.1", room.port, timeout=30)))
            line.request("GET", "/static/icons.svg")
            line.getresponse().read()

        # Six standard deviations either way, of a fair coin.
        assert 58 < sum(taken.laddr.port == room.port for taken in worker.net_connections()) < 144
    assert "is in use" in refusal(room.command("serve", "--no-browser", "--port", str(room.port), "--workers", "2"))


@pytest.mark.slow
def test_workers_end_when_the_server_is_killed_and_the_next_start_says_so_once(room):
    room.start("--workers", "2")
    room.line_to(workers(room, 1)[0].pid).close()
    orphans = psutil.Process(room.process.pid).children(recursive=True)

    room.kill()
    until(lambda: not any(map(is_alive, orphans)))

    room.start("--workers", "2")  # on the same port
    workers(room, 1)
    room.stop()  # while the worker is still starting
    assert room.log.read_text().count("not clean") == 1
    assert "Traceback" not in room.log.read_text()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_stop_signal_to_every_process_lets_a_worker_finish_its_answer(room, tmp_path, name):
    thinking = tmp_path / "thinking"
    (tmp_path / "mine.py").write_text(
        "import pathlib, time\nfrom sidepot import Action, Bot\nclass Slow(Bot):\n    def decide(self, view):\n"
        f"        pathlib.Path({str(thinking)!r}).touch(); time.sleep(0.5); return Action.call()"
    )
    room.start("--workers", "2", "--bot", f"{tmp_path / 'mine.py'}:Slow")
    server, (worker,), headers = psutil.Process(room.process.pid), workers(room, 1), Player(room).headers
    with closing(room.line_to(worker.pid)) as line:
        line.request("POST", "/api/tables", json.dumps({"bots": ["slow"] * 3}), headers)
        until(thinking.exists)
        for process in [server, *server.children()]:
            process.send_signal(getattr(signal, name))

        assert json.load(line.getresponse())["hand"] == 1
    assert room.process.wait(60) == 0
    assert not re.search("replaced|Warning|Traceback", room.log.read_text())


@pytest.fixture
def mailbox():
    """A mail server on loopback: its URL, and a queue of what it is sent."""
    letters = queue.Queue()

    class Clerk(socketserver.StreamRequestHandler):
        def handle(self):
            self.wfile.write(b"220 ready\r\n")
            for line in self.rfile:
                if line.lower().startswith(b"data"):
                    self.wfile.write(b"354 go on\r\n")
                    letters.put(b"".join(iter(self.rfile.readline, b".\r\n")).decode())
                self.wfile.write(b"221 bye\r\n" if line.lower().startswith(b"quit") else b"250 ok\r\n")

    with socketserver.TCPServer(("127.0.0.1", 0), Clerk) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"smtp://127.0.0.1:{server.server_address[1]}", letters
        server.shutdown()


@pytest.mark.slow
def test_a_club_behind_a_proxy_gets_secure_cookies_and_mail_after_a_crash_only(room, mailbox):
    room.env["SIDEPOT_SMTP_URL"], letters = mailbox
    site = room.env["SIDEPOT_URL"] = "https://poker.example.org"
    proxied = {"Host": "poker.example.org", "Origin": site, "X-Forwarded-For": "192.0.2.7"}
    room.start()
    for name, wish in [("grace", ""), ("ada", "on")]:
        details = {"first_name": "A", "last_name": "B", "username": name, "email": f"{name}@example.org"}
        details |= {"password": PASSWORD, "password_again": PASSWORD, "mail_after_restart": wish}
        answer = post_form(room, "/register", details, **proxied)
    assert re.search(r"sidepot_session=[^\n]*; HttpOnly;[^\n]*; Secure", str(answer.headers))
    assert answer.headers["Strict-Transport-Security"]
    post_form(room, "/sign-in", {"username": "ada", "password": "wrong"}, **proxied)
    assert re.search(r"\d\d:\d\d:\d\d.* failed sign-in as ada from 192\.0\.2\.7", room.log.read_text())

    room.kill()
    room.start(SIDEPOT_WARM_UP="on")  # which must not hold up the mail or the stop
    letter = letters.get(timeout=30)
    assert "To: ada@example.org" in letter
    assert f"{site}/" in letter
    room.stop()
    room.start()
    assert "not clean" not in room.log.read_text()
    assert letters.empty()


@pytest.mark.slow
def test_the_key_is_checked_and_the_host_can_go_on_without_it(room):
    assert room.command("host", "admin", "ada", typed="an older password\n").returncode == 0
    key = room.home / "secret.key"
    key.unlink()
    assert "secret.key is missing" in refusal(room.command("serve", "--no-browser", "--port", "0"))
    assert not key.exists()
    key.write_text("another key")
    assert "secret.key is not the key" in refusal(room.command("serve", "--no-browser", "--port", "0"))

    assert room.command("host", "forget-key", "--yes").returncode == 0
    assert room.command("host", "reset-password", "ADA", typed=PASSWORD).returncode == 0
    assert post_form(room.start(), "/sign-in", {"username": "ada", "password": PASSWORD}).status == 302


def test_a_busy_port_is_named(room):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in refusal(room.command("serve", "--no-browser", "--port", str(port)))


def test_a_data_folder_that_cannot_be_written_is_named(room):
    room.home.touch()

    assert "can't write to the data folder" in refusal(room.command("serve", "--no-browser", "--port", "0"))


def test_a_damaged_database_is_named_and_left_alone(room):
    room.home.mkdir()
    (room.home / "sidepot.sqlite3").write_text("not a database" * 100)
    done = room.command("serve", "--no-browser", "--port", "0", SIDEPOT_DATABASE_URL="")

    assert "can't use the database" in refusal(done)
    assert (room.home / "sidepot.sqlite3").read_text() == "not a database" * 100
