"""`sidepot serve` as a real process."""

import http.client
import json
import os
import re
import socket
import subprocess
import sys
from contextlib import closing, contextmanager


def start(home, port=0):
    command = [sys.executable, "-m", "sidepot", "serve", "--no-browser", "--port", str(port)]
    env = os.environ | {"SIDEPOT_HOME": str(home), "COLUMNS": "500"}
    return subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


@contextmanager
def serving(home):
    """Gives a function that asks the server; at the end the server is killed, with no chance to tidy up."""
    with start(home) as server:

        def ask(method, path, body=None, **headers):
            with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
                connection.request(method, path, body and json.dumps(body), headers)
                answer = connection.getresponse()
                return json.load(answer) if path.startswith("/api") else answer.status

        try:
            port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline()).group(1))
            yield ask
        finally:
            server.kill()


def test_a_hand_survives_a_killed_server(tmp_path):
    with serving(tmp_path / "new") as ask:
        assert [ask("GET", "/healthz"), ask("GET", "/static/js/play/main.js")] == [200, 200]
        assert ask("GET", "/", Host="elsewhere.example") == 400
        token = f"Bearer {ask('POST', '/api/guests')['token']}"
        table = ask("POST", "/api/tables", {"game": "nlhe"}, Authorization=token)
    key = tmp_path / "new" / "secret.key"
    secret = key.read_text()

    with serving(tmp_path / "new") as ask:
        assert ask("GET", f"/api/tables/{table['id']}", Authorization=token) == table
    assert key.read_text() == secret
    assert os.name == "nt" or not any(file.stat().st_mode & 0o077 for file in key.parent.iterdir())


def refusal(server):
    output = server.communicate(timeout=60)[0]
    assert server.returncode == 1
    assert "Traceback" not in output
    return output


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in refusal(start(tmp_path, port))


def test_a_data_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()

    assert "can't write to the data folder" in refusal(start(tmp_path / "file" / "home"))


def test_a_damaged_database_is_named_and_left_alone(tmp_path):
    (tmp_path / "sidepot.sqlite3").write_text("not a database" * 100)

    assert "can't use the database" in refusal(start(tmp_path))
    assert (tmp_path / "sidepot.sqlite3").read_text() == "not a database" * 100
