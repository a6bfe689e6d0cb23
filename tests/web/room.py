"""`sidepot serve` as a real process, which a test can kill and start again."""

import http.client
import json
import os
import re
import secrets
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from urllib.parse import unquote, urlsplit

import psutil
import psycopg
import pymysql
from websockets.sync.client import connect


def _run_on_server(url, statement):
    if url.scheme.startswith("postgres"):
        connection = psycopg.connect(url.geturl(), autocommit=True)
    else:
        login = {"user": unquote(url.username), "password": unquote(url.password or "")}
        connection = pymysql.connect(host=url.hostname, port=url.port or 3306, **login)
    with closing(connection):
        connection.cursor().execute(statement)


@contextmanager
def own_database():
    """The URL of a new, empty database on the server under test, or "" for SQLite in the data folder."""
    url = urlsplit(os.environ.get("SIDEPOT_DATABASE_URL", ""))
    if url.scheme in ("", "sqlite"):
        yield ""
        return
    name = f"test_room_{secrets.token_hex(6)}"
    _run_on_server(url, f"CREATE DATABASE {name}")
    yield url._replace(path=f"/{name}").geturl()
    _run_on_server(url, f"DROP DATABASE {name}" + " WITH (FORCE)" * url.scheme.startswith("postgres"))


def open_socket(port, path, *, token=None, session=None, **options):
    """To the room on this port of loopback. A refused handshake raises `InvalidStatus`."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    if session:
        headers["Cookie"] = f"sidepot_session={session}"
    headers |= options.pop("headers", {})
    return connect(f"ws://127.0.0.1:{port}{path}", additional_headers=headers, proxy=None, open_timeout=60, **options)


class Room:
    """`start()`, then `url` and `ask()`; `kill()` is `kill -9`. A second start keeps the port and the data."""

    def __init__(self, home, database_url=""):
        self.home, self.port, self.process = home, 0, None
        self.log = home.parent / f"server-{secrets.token_hex(4)}.log"
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("SIDEPOT_")}
        self.env |= {"SIDEPOT_HOME": str(home), "SIDEPOT_DATABASE_URL": database_url, "COLUMNS": "500"}
        self.env["SIDEPOT_WARM_UP"] = "off"  # it would be killed before it had finished

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self, *options, **env):
        command = [sys.executable, "-m", "sidepot", "serve", "--no-browser", "--port", str(self.port), *options]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(command, env=self.env | env, stdout=log, stderr=log)
        deadline = time.monotonic() + 120
        while not (opened := re.search(r"open at http://127\.0\.0\.1:(\d+)/", self.log.read_text())):
            assert self.process.poll() is None, self.log.read_text()
            assert time.monotonic() < deadline, self.log.read_text()
            time.sleep(0.02)
        self.port = int(opened.group(1))
        return self

    def line_to(self, pid):
        """A connection that this one of its processes has taken. It is waited for, if it is still starting."""
        began = time.monotonic()
        while True:
            line = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
            line.request("GET", "/static/icons.svg")
            line.getresponse().read()
            if any(taken.raddr == line.sock.getsockname() for taken in psutil.Process(pid).net_connections("tcp4")):
                return line
            line.close()
            waited = time.monotonic() - began
            assert waited < 120, self.log.read_text()
            time.sleep(min(waited / 4, 0.25))

    def workers(self):
        """The processes that answer beside the first."""
        return self.children("--multiprocessing-fork")

    def children(self, mark):
        found = []
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.Error):
                found += [child] * (mark in child.cmdline())
        return found

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def kill_all(self):
        """Its workers too, as in a power cut."""
        children = psutil.Process(self.process.pid).children(recursive=True)
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()
        self.kill()
        for child in children:  # or one may still hold the port
            with suppress(psutil.NoSuchProcess):
                while child.status() != psutil.STATUS_ZOMBIE or child.num_threads() > 1:
                    time.sleep(0.01)

    def stop(self):
        self.process.terminate()
        assert self.process.wait(60) == 0, self.log.read_text()

    def command(self, *words, typed="", **env):
        """Runs another `sidepot` command on this room's data."""
        command = [sys.executable, "-m", "sidepot", *words]
        return subprocess.run(command, env=self.env | env, input=typed, capture_output=True, text=True, timeout=120)

    def ask(self, method, path, body=None, **headers):
        """The response, with its body as `text` and, from the API, as `json`. A dict is sent as JSON."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, json.dumps(body) if isinstance(body, dict) else body, headers)
            answer = connection.getresponse()
            answer.text = answer.read().decode()
        answer.json = json.loads(answer.text) if path.startswith("/api") else None
        return answer
