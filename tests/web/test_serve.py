"""`sidepot serve` and `sidepot host` as real processes, on the database under test."""

import http.client
import os
import queue
import re
import socket
import socketserver
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import urlencode

import pytest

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
