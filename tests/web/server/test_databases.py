"""What each kind of database needs of its own. Those for a server run where SIDEPOT_DATABASE_URL names one."""

import os
import re
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
import trustme
from django.db import OperationalError, connection
from django.db.utils import ConnectionHandler
from django.test.utils import CaptureQueriesContext

from sidepot.errors import SidepotError
from sidepot.play import Player, Sitting
from sidepot.web.people.accounts.guests import create_guest
from sidepot.web.people.accounts.models import User
from sidepot.web.play.saves import saving
from sidepot.web.play.table import games
from sidepot.web.server import database

URL = os.environ.get("SIDEPOT_DATABASE_URL", "")
ANY_MYSQL = "mysql://me:hunter2@127.0.0.1/room"


@pytest.fixture
def ask(monkeypatch, django_db_blocker):
    """The first row of an answer, on a new connection to a URL."""

    def ask(url, statement):
        monkeypatch.setenv("SIDEPOT_DATABASE_URL", url)
        own = ConnectionHandler({"default": database.configured()})["default"]
        with django_db_blocker.unblock(), closing(own), own.cursor() as cursor:
            cursor.execute(statement)
            return cursor.fetchone()

    return ask


@pytest.fixture
def authority(tmp_path):
    """One that has signed no server's certificate."""
    trustme.CA().cert_pem.write_to_path(path := tmp_path / "ca.pem")
    return path


@pytest.fixture
def mysql_authority(ask):
    """The one that a MySQL server made for itself, whose certificate names no host."""
    if not URL.startswith("mysql") or "MariaDB" in ask(URL, "SELECT VERSION()")[0]:
        pytest.skip("SIDEPOT_DATABASE_URL names no MySQL server")
    return Path(*ask(URL, "SELECT @@datadir, @@ssl_ca"))


@pytest.mark.parametrize("pragma", ["fullfsync", "checkpoint_fullfsync"])
def test_sqlite_has_a_mac_flush_its_drives_cache(ask, tmp_path, pragma):
    assert ask(f"sqlite:///{tmp_path}/room.sqlite3", f"PRAGMA {pragma}") == (1,)


def test_no_list_sorts_rows_that_carry_a_game(db, client):
    """MySQL has 256 kB to sort in, and puts the whole of a JSON column there."""
    client.force_login(guest := create_guest())
    sitting = Sitting.start([Player("You"), replace(Player.of_bot("chump"), memory=["note"] * 40_000)], seed=1)
    tables = [games.sit_down(guest, sitting, 0).table_id for _ in range(2)]
    for name in ("Older", "Newer"):
        saving.keep(guest, name, sitting)

    with CaptureQueriesContext(connection) as queries:
        home, saves = (client.get(path).text for path in ("/", "/saves"))
        client.force_login(User.objects.create(username="host", is_superuser=True))
        for page in ("table/storedtable/", "bankroll/bankroll/", f"saves/save/?q={guest.username}"):
            assert client.get(f"/admin/{page}").status_code == 200

    assert home.rindex(str(tables[1])) < home.rindex(str(tables[0]))
    assert saves.index("Newer") < saves.index("Older")
    assert not [query for query in queries if re.search("sitting.* ORDER BY", query["sql"])]


@pytest.mark.parametrize(
    ("query", "encrypted"),
    [
        ("", True),
        ("ssl-mode=DISABLED", False),
        ("ssl-mode=PREFERRED", True),
        ("ssl-mode=REQUIRED", True),
        ("sslMode=required", True),
        ("ssl-mode=VERIFY_CA&ssl-ca={}", True),
    ],
)
def test_mysql_encrypts_as_the_url_says(ask, mysql_authority, query, encrypted):
    _, cipher = ask(f"{URL}?{query.format(mysql_authority)}", "SHOW SESSION STATUS LIKE 'Ssl_cipher'")

    assert bool(cipher) == encrypted


@pytest.mark.parametrize(
    "query",
    [
        "ssl-mode=VERIFY_CA&ssl-ca={other}",
        "ssl-mode=REQUIRED&ssl-ca={other}",
        "ssl-mode=VERIFY_IDENTITY&ssl-ca={own}",
        "ssl_mode=VERIFY_IDENTITY&ssl_ca={own}",
        "ssl-ca={own}",
    ],
)
def test_mysql_with_a_certificate_that_does_not_fit_is_not_used(ask, mysql_authority, authority, query):
    with pytest.raises(OperationalError, match="certificate verify failed"):
        ask(f"{URL}?{query.format(own=mysql_authority, other=authority)}", "SELECT 1")


def test_a_server_that_cannot_encrypt_is_not_used_where_that_is_required(ask):
    if not URL.startswith("mysql") or ask(URL, "SHOW SESSION STATUS LIKE 'Ssl_cipher'")[1]:
        pytest.skip("SIDEPOT_DATABASE_URL names no MariaDB or MySQL server without TLS")

    with pytest.raises(OperationalError, match="SSL is required"):
        ask(f"{URL}?ssl-mode=REQUIRED", "SELECT 1")


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("ssl-mode=sometimes", "DISABLED, PREFERRED, REQUIRED, VERIFY_CA, VERIFY_IDENTITY"),
        ("ssl-mode=VERIFY_CA", "needs ssl-ca"),
        ("ssl-mode=VERIFY_IDENTITY", "needs ssl-ca"),
        ("ssl-mode=REQUIRED&ssl-ca=no-such.pem", "No such file"),
        (f"ssl-ca={__file__}", "can't use the TLS files"),
        ("ssl-mode=PREFERRED&ssl-ca={}", "checks no certificate"),
        ("ssl-mode=REQUIRED&ssl_disabled=true", "ssl_disabled"),
        ("serverTimezone=UTC", "serverTimezone"),
    ],
)
def test_a_mysql_option_that_cannot_be_honoured_is_refused_in_words(monkeypatch, authority, query, reason):
    monkeypatch.setenv("SIDEPOT_DATABASE_URL", f"{ANY_MYSQL}?{query.format(authority)}")

    with pytest.raises(SidepotError, match=reason) as caught:
        database.configured()
    assert "hunter2" not in str(caught.value)
