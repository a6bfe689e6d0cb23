"""Backups, on the database under test and between it and SQLite."""

import gzip
import json
import os
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, date, datetime
from graphlib import TopologicalSorter
from uuid import uuid4

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection, connections, models
from django.db.utils import ConnectionHandler

from sidepot.errors import SidepotError
from sidepot.web.core import folder
from sidepot.web.people.accounts.models import User
from sidepot.web.play.lobby.models import LastChoices
from sidepot.web.play.table.models import StoredHand, StoredTable
from sidepot.web.server.backup import archive, rows
from sidepot.web.server.backup.restoring import restore
from sidepot.web.server.backup.saving import back_up
from sidepot.web.server.host import crash_marker
from tests.web import kills
from tests.web.room import Room

# The first kind that fits a field gives its value.
AWKWARD = [
    (models.JSONField, {"é🂡": [0.1 + 0.2, 2**60, None, "a\\'%s\n"]}),
    (models.BinaryField, bytes(range(256)) * 9),
    (models.BooleanField, True),
    (models.DateTimeField, datetime(2026, 3, 29, 1, 59, 59, 123456, UTC)),
    (models.DateField, date(2028, 2, 29)),
    (models.FloatField, 0.1 + 0.2),
    (models.BigIntegerField, 2**53 + 1),
    (models.IntegerField, 1),
    (models.GenericIPAddressField, "2001:db8::1"),
    (models.CharField, "é🂡'\\%s\n"),
    (models.TextField, "Zoë 🂡 '\\%s\r\n\u2028"),
]


def every_model():
    return apps.get_models(include_auto_created=True)


def fill_every_table():
    """Including those that are added after this was written."""
    needs = {model: {f.related_model for f in model._meta.concrete_fields if f.is_relation} for model in every_model()}
    for model in TopologicalSorter({model: others - {model} for model, others in needs.items()}).static_order():
        values = {}
        for field in model._meta.concrete_fields:
            if field.is_relation:
                values[field.name] = field.related_model._base_manager.first()
            elif isinstance(field, models.UUIDField):
                values[field.name] = uuid4()
            elif not field.generated and field is not model._meta.auto_field:
                value = next(value for kind, value in AWKWARD if isinstance(field, kind))
                values[field.name] = value[: field.max_length] if isinstance(value, str) else value
        model._base_manager.bulk_create([model(**values)])


def contents():
    """Of every table, as the room's own models read it."""
    return {
        model: sorted(model._base_manager.values(), key=lambda row: str(row[model._meta.pk.attname]))
        for model in every_model()
    }


@contextmanager
def on_sqlite(file):
    real, options = connections["default"], {"init_command": "PRAGMA synchronous=OFF"}
    other = {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": options}
    connections["default"] = ConnectionHandler({"default": other})["default"]
    try:
        yield
    finally:
        connection.close()
        connections["default"] = real


@pytest.fixture
def home(transactional_db, tmp_path, monkeypatch, settings):
    monkeypatch.setenv("SIDEPOT_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("SIDEPOT_SECRET_KEY", raising=False)
    monkeypatch.setattr(
        "sidepot.web.server.backup.vendors.others_connected", lambda: False
    )  # the tests' own may linger
    folder.prepare()
    folder.key_file().write_text(settings.SECRET_KEY)
    return folder.data_folder()


@pytest.fixture
def saved(home, tmp_path):
    fill_every_table()
    return back_up(tmp_path / "club.backup").path


def rewritten(path, change):
    lines = change([json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()])
    copy = path.with_name("changed.backup")
    copy.write_bytes(gzip.compress("".join(f"{json.dumps(line)}\n" for line in lines).encode()))
    return copy


def test_every_table_comes_back_as_of_one_moment_with_the_key(home, tmp_path, monkeypatch, settings):
    fill_every_table()
    monkeypatch.setattr(rows, "batch_size", lambda model: 2)
    guests = [User.objects.create(username=f"guest{nth}") for nth in range(5)]
    LastChoices.objects.create(user=guests[0], values=models.Value(None, models.JSONField()))  # not SQL's NULL
    before = contents()
    read = rows.read

    def play():
        User.objects.create(username="later")
        StoredTable.objects.update(version=2)
        connection.close()

    def read_while_someone_plays(model):
        """They must not be held up, and the backup must not see it."""
        monkeypatch.setattr(rows, "read", read)
        with ThreadPoolExecutor() as other:
            other.submit(play).result()
        return read(model)

    monkeypatch.setattr(rows, "read", read_while_someone_plays)
    made = back_up(tmp_path)
    later = contents()
    folder.key_file().write_text("another room's")

    done = restore(made.path, replace=True)

    assert all(before.values())
    assert contents() == before != later
    assert made.rows == done.backup.rows == {model._meta.db_table: len(held) for model, held in before.items()}
    assert (folder.secret_key(), done.former_key.read_text()) == (settings.SECRET_KEY, "another room's")
    assert os.name == "nt" or not any(file.stat().st_mode & 0o077 for file in (made.path, *home.iterdir()))

    restore(done.former_room, replace=True)
    assert (contents(), folder.secret_key()) == (later, "another room's")


@pytest.mark.slow
@pytest.mark.every_database
def test_a_backup_crosses_to_sqlite_and_an_older_release_of_it_comes_back(saved, tmp_path):
    last = User.objects.create(username="gone").pk
    User.objects.filter(pk=last).delete()
    StoredHand.objects.update(packed=zlib.compress(b'{"format":1}'))  # which the older tables hold unpacked
    before = contents()
    back_up(saved, replace=True)
    with on_sqlite(tmp_path / "other.sqlite3"):
        restore(saved)
        assert contents() == before
        assert User.objects.create(username="new").pk == last + 1
        User.objects.filter(username="new").delete()
        call_command("migrate", "table", "0001", verbosity=0)
        older = back_up(tmp_path / "older.backup")
    call_command("flush", interactive=False, verbosity=0)

    restore(older.path)

    assert ("table", "0002_table_loaded_hand") not in older.header.migrations
    before[StoredTable][0]["loaded_hand"] = 0  # the older release had none, and this is the migration's default
    after = contents()
    for model in (ContentType, Permission):  # Django adds rows to these for the names that models had then
        kept = after.pop(model)
        assert all(row in kept for row in before.pop(model))
    assert after == before
    assert User.objects.create(username="newer").pk == last + 2


def test_games_larger_than_mysqls_sort_buffer_come_back(home, tmp_path):
    large = ["note"] * 60_000
    StoredTable.objects.bulk_create(StoredTable(sitting=large) for _ in range(3))

    restore(back_up(tmp_path).path)

    assert [table.sitting for table in StoredTable.objects.all()] == [large] * 3


def test_a_backup_just_after_a_restore_knows_the_last_id(saved):
    def last_id():
        return next(heading.last_id for heading in archive.read_headings(saved) if heading.table == "accounts_user")

    far = last_id() + 1000

    def moved_on(line):
        return line | {"last_id": far} if isinstance(line, dict) and line.get("table") == "accounts_user" else line

    restore(rewritten(saved, lambda lines: map(moved_on, lines)), replace=True)
    back_up(saved, replace=True)
    assert last_id() == far

    User.objects.create(username="gone").delete()
    back_up(saved, replace=True)
    assert last_id() == far + 1


def test_a_restore_that_is_refused_or_fails_changes_nothing(saved, monkeypatch):
    User.objects.create(username="later")
    before, whole = contents(), saved.read_bytes()

    def refusal(path, **how):
        with pytest.raises(SidepotError) as refused:
            restore(path, **{"replace": True} | how)
        return str(refused.value)

    def with_bytes(data):
        (copy := saved.with_name("copy")).write_bytes(data)
        return copy

    def with_header(**changes):
        return rewritten(saved, lambda lines: [lines[0] | changes, *lines[1:]])

    assert "add --replace" in refusal(saved, replace=False)
    with crash_marker.running():
        assert "the room is open" in refusal(saved)
        assert "another key" in refusal(with_header(key="other"), while_open=True)
    assert "No such file" in refusal(saved.with_name("missing"))
    assert "can't read" in refusal(saved.parent)
    for other in (b"", b"SQLite format 3\0", gzip.compress(b"[1]\n"), gzip.compress(b"\xff")):
        assert "is not a sidepot backup" in refusal(with_bytes(other))
    assert "cut short" in refusal(with_bytes(whole[:-9]))
    assert "damaged" in refusal(with_bytes(whole[:-30] + bytes([whole[-30] ^ 1]) + whole[-29:]))
    assert "damaged" in refusal(with_header(migrations=[]))
    assert "damaged" in refusal(with_header(key=None))
    assert 'newer sidepot, "9.0"' in refusal(with_header(sidepot_backup=2, release="9.0"))
    assert "newer sidepot" in refusal(with_header(migrations=[["table", "9999_later"]]))
    # These fail in the last table, or after it.
    twice = rewritten(saved, lambda lines: [lines[0] | {"key": "other"}, *lines[1:-1], *lines[-2:]])
    assert "can't take the table tournaments_storedtournament" in refusal(twice)
    assert "links between the tables" in refusal(rewritten(saved, lambda lines: [*lines[:-2], None]))
    key = folder.secret_key()
    monkeypatch.setenv("SIDEPOT_SECRET_KEY", "x" * 32)
    assert "not this backup's key" in refusal(saved)

    assert (contents(), key) == (before, "for tests only")


def test_a_backup_writes_over_nothing_unasked_and_needs_the_key(saved, home):
    whole = saved.read_bytes()
    for path, replace, why in [
        (saved, False, "add --replace"),
        (folder.key_file(), True, "is not a backup"),
        (home / "no" / "such.backup", False, "can't write"),
    ]:
        with pytest.raises(SidepotError, match=why):
            back_up(path, replace=replace)
    folder.key_file().unlink()
    with pytest.raises(SidepotError, match=r"secret\.key is missing"):
        back_up(saved, replace=True)

    assert saved.read_bytes() == whole


@pytest.mark.slow
@pytest.mark.marathon
def test_a_backup_made_while_people_play_is_of_one_moment_and_opens_elsewhere(room, tmp_path):
    room.env["SIDEPOT_LIMITS"] = "off"
    players, file = kills.crowd(room.start()), str(tmp_path / "club.backup")
    kills.play_during(players, lambda: time.sleep(0.2))
    earlier = {key: table["version"] for player in players for key, table in player.tables.items()}
    made = kills.play_during(players, lambda: room.command("backup", file, "--json"))
    assert json.loads(made.stdout)["rows"]["accounts_user"] == 4
    assert "the room is open" in room.command("restore", file, "--replace").stderr
    room.kill()

    elsewhere = Room(tmp_path / "elsewhere")
    assert "Restored 4 players" in elsewhere.command("restore", file).stdout
    try:
        elsewhere.start()
        for player in players:  # their tokens and sessions still let them in
            player.room, player.table, player.settled = elsewhere, None, {}
            player.tables = {key: player.look(key) for key in kills.versions(elsewhere).keys() & player.tables.keys()}
            if isinstance(player, kills.Member):
                assert "Zoë" in player.ask("GET", "/account").text
        restored = {key: table["version"] for player in players for key, table in player.tables.items()}
        assert all(restored[key] >= version for key, version in earlier.items())
        kills.audit(elsewhere, players)
    finally:
        elsewhere.kill()


def test_a_new_name_with_no_ending_is_a_folder_so_that_a_nightly_backup_can_repeat(saved, tmp_path):
    assert back_up(tmp_path / "nightly").path.parent == tmp_path / "nightly"
