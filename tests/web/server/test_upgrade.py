"""Each release's room on MariaDB and PostgreSQL. `tests/compat` opens it on SQLite."""

import pytest

from tests.compat import files
from tests.compat.room import command, inside, lay_out_unmigrated
from tests.compat.test_stored import differences, every_release, kept
from tests.web.room import own_database

pytestmark = pytest.mark.slow


@pytest.fixture
def database():
    with own_database() as url:
        if not url:
            pytest.skip("this needs a database server: see scripts/with-database")
        yield url


@pytest.mark.every_database
@every_release
def test_a_releases_room_is_migrated_where_it_lies_and_opens_whole(release, database, tmp_path):
    files.unpack(release, tmp_path)
    (tmp_path / "sidepot.sqlite3").unlink()
    assert lay_out_unmigrated(tmp_path, release / "room.backup", database)["table_hand"] > 0

    seen = inside(tmp_path, "visiting:look", kept(release, "guide"), database=database)

    assert differences(kept(release, "recorded")["look"], seen) == []
    assert not (tmp_path / "sidepot.sqlite3").exists()


@pytest.mark.marathon
@every_release
def test_a_releases_backup_brings_back_the_whole_room(release, database, tmp_path):
    command(tmp_path, "restore", release / "room.backup", database=database)

    seen = inside(tmp_path, "visiting:look", kept(release, "guide"), database=database)

    assert differences(kept(release, "recorded")["look"], seen) == []
