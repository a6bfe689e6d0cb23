from threading import Event

import pytest

from sidepot.errors import SidepotError
from sidepot.web.people.accounts.guests import create_guest
from sidepot.web.people.accounts.models import User
from sidepot.web.server.host import chores
from sidepot.web.study.imports import uploads, watching
from sidepot.web.study.imports.models import Upload
from sidepot.web.study.imports.watching import FolderWatcher
from sidepot.web.study.notepad.models import Entry
from tests.history.site_hands import CASH, DRAW, POSTS, TOURNAMENT, WATCHED

pytestmark = pytest.mark.django_db


def take(watcher, path, text):
    path.write_text(text, "utf-8")
    intake = watcher.take(path)
    return intake.added, [str(found.read) for found in intake.refused]


def test_a_hand_goes_in_only_once_it_is_over_and_a_refusal_is_told_once(tmp_path):
    watcher, path = FolderWatcher(create_guest(), tmp_path), tmp_path / "table.txt"

    assert take(watcher, path, CASH + DRAW[:400]) == (1, ["hand 2 (#106): the hand is cut off before its summary"])
    assert take(watcher, path, CASH + DRAW[:450]) == (0, [])
    assert take(watcher, path, CASH + DRAW + TOURNAMENT) == (2, [])
    assert sorted(Entry.objects.values_list("won_bb", flat=True)) == [-0.7, 2.5, 16]


def test_a_file_that_another_has_replaced_is_read_from_its_start(tmp_path):
    watcher, path = FolderWatcher(create_guest(), tmp_path), tmp_path / "table.txt"
    take(watcher, path, CASH)

    assert take(watcher, path, DRAW + POSTS) == (2, [])


def test_a_folder_is_one_import_however_often_it_is_watched_and_can_be_removed(tmp_path, run_jobs):
    user, path = create_guest(), tmp_path / "table.txt"
    take(FolderWatcher(user, tmp_path, "bob"), path, WATCHED)
    take(watcher := FolderWatcher(user, tmp_path), path, WATCHED + DRAW)
    upload = Upload.objects.get()

    assert (upload.added, upload.already_there, upload.watched, upload.busy) == (2, 0, 0, False)
    uploads.remove(upload)
    run_jobs()
    assert take(watcher, path, WATCHED + DRAW + POSTS) == (1, [])
    assert (Entry.objects.count(), Upload.objects.get().added) == (1, 1)


def test_following_takes_the_files_that_are_there_and_then_new_ones(tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "QUIET_SECONDS", 0.05)
    monkeypatch.setattr(watching, "close_old_connections", lambda: None)  # it would end the test's transaction
    (tmp_path / "old.txt").write_text(CASH)
    intakes = FolderWatcher(create_guest(), tmp_path).follow(stop := Event())

    assert next(intakes)[:2] == (tmp_path / "old.txt", 1)
    (tmp_path / ".hidden").write_text(TOURNAMENT)
    (tmp_path / "2020").mkdir()
    (tmp_path / "2020" / "new.txt").write_text(DRAW)
    assert next(intake for intake in intakes if intake.added)[:2] == (tmp_path / "2020" / "new.txt", 1)
    stop.set()
    assert (sum(intake.added for intake in intakes), Entry.objects.count()) == (0, 2)


def test_the_hands_go_to_the_rooms_only_player_and_are_never_guessed_to_be_someones():
    guest = create_guest()
    assert chores.only_player() == guest
    ada = User.objects.create(username="ada")
    assert chores.only_player() == ada
    User.objects.create(username="bo")
    with pytest.raises(SidepotError, match="several players"):
        chores.only_player()
