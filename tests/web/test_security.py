"""A room behind HTTPS, and what a real server does with its secrets and with requests that Django never sees."""

import logging
import subprocess
import sys

import pytest
from django.utils.module_loading import import_string

from sidepot.web.core import folder

HTTPS = {"SIDEPOT_URL": "https://poker.example.org"}


def test_a_fault_on_a_reset_link_does_not_log_the_link(settings):
    formatter = import_string(settings.LOGGING["formatters"]["timed"]["class"])()
    record = logging.makeLogRecord({"msg": "Internal Server Error: %s", "args": ("/reset/MQ/cz1-0123abcd",)})

    assert formatter.format(record) == "Internal Server Error: /reset/..."


@pytest.mark.slow
def test_djangos_deployment_check_is_clean_behind_https(room):
    command = [sys.executable, "-m", "django", "check", "--deploy", "--fail-level=WARNING"]
    env = room.env | {"DJANGO_SETTINGS_MODULE": "sidepot.web.settings", "SIDEPOT_SECRET_KEY": "0123456789" * 6}

    behind, plain = (subprocess.run(command, env=env | more, capture_output=True, text=True) for more in (HTTPS, {}))

    assert (behind.returncode, behind.stdout.strip()) == (0, "System check identified no issues (2 silenced).")
    assert plain.returncode == 1


@pytest.mark.slow
def test_a_server_refuses_in_words_and_keeps_its_secrets(room):
    room.start(**HTTPS)
    token = room.ask("POST", "/api/guests").json["token"]
    huge = {"Content-Length": str(10**9), "Authorization": f"Bearer {token}"}

    page, answer = (room.ask("POST", path, **huge) for path in ("/imports", "/api/imports"))
    plain = room.ask("GET", "/about?x=1", **{"X-Forwarded-Proto": "http"})
    odd = room.ask("POST", "/api/guests", "", **{"Content-Type": "text/plain; a*=nonsense''b"})
    crowded = room.ask("GET", "/equity?" + "a=1&" * 2000)

    assert (page.status, "over the limit of 32 MB" in page.text, "To the home page" in page.text) == (413, 1, 1)
    assert (answer.status, "32 MB" in answer.json["detail"]) == (413, True)
    assert (plain.status, plain.getheader("Location")) == (301, "https://poker.example.org/about?x=1")
    assert (odd.status, crowded.status) == (200, 400)
    if sys.platform != "win32":
        assert [path.name for path in (room.home, *room.home.iterdir()) if path.stat().st_mode & 0o77] == []
    room.stop()
    log = room.log.read_text()
    assert not [word for word in (token, (room.home / "secret.key").read_text(), "Traceback") if word in log]


@pytest.mark.skipif(sys.platform == "win32", reason="files have no modes")
def test_a_key_that_was_copied_in_is_made_private(tmp_path, monkeypatch):
    monkeypatch.setenv("SIDEPOT_HOME", str(tmp_path))
    folder.key_file().touch()
    folder.key_file().chmod(0o644)

    folder.prepare()

    assert folder.key_file().stat().st_mode & 0o777 == 0o600
