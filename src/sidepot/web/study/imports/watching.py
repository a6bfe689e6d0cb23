"""A folder that a poker site writes to, followed into a notepad. Only `sidepot watch` comes here, and no request."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import islice
from pathlib import Path
from threading import Event
from time import monotonic
from typing import NamedTuple

import watchfiles
from django.db import close_old_connections
from django.db.models import F

from sidepot.history.files import Found, HistoryFile, files_at, is_wanted, paths_in, read_file
from sidepot.history.played import Played
from sidepot.web.people.accounts.models import User
from sidepot.web.study.imports import reading
from sidepot.web.study.imports.models import LONGEST_NAME, Upload, UploadStage
from sidepot.web.study.notepad.sums import BATCH

QUIET_SECONDS = 1.0  # after a file's last change, so that a hand is never read between two writes


class Intake(NamedTuple):
    """What one look at a file brought."""

    path: Path
    added: int
    refused: list[Found]


class FolderWatcher:
    """All that a folder adds is listed as one import, however often it is watched."""

    def __init__(self, user: User, folder: Path, player: str = "") -> None:
        self._user, self._folder, self._player = user, folder.resolve(), player.strip()
        self._last: dict[str, tuple[int, str]] = {}  # by file: the place and fingerprint of its last whole hand
        self._reported: set[tuple[str, str]] = set()

    def follow(self, stop: Event | None = None) -> Iterator[Intake]:
        """The files that are there, and then each that changes."""
        due: dict[Path, float] | None = None
        ticks = watchfiles.watch(
            self._folder, watch_filter=None, stop_event=stop, rust_timeout=250, yield_on_timeout=True
        )
        for changes in ticks:
            if due is None:  # only now, so that no change falls between the listing and the watching
                due = dict.fromkeys(paths_in(self._folder), monotonic() + QUIET_SECONDS)
            due |= dict.fromkeys(self._files_among([Path(name) for _, name in changes]), monotonic() + QUIET_SECONDS)
            for path in [path for path, when in due.items() if when <= monotonic()]:
                del due[path]
                close_old_connections()  # a database server hangs up on one that has long been idle
                if path.is_file():
                    yield self.take(path)

    def take(self, path: Path) -> Intake:
        """Adds the finished hands that are new in the file."""
        added, refused = 0, list[Found]()
        for file in files_at(path):
            hands = self._new_hands(file, refused)
            while batch := list(islice(hands, BATCH)):
                added += self._keep(batch)
        return Intake(path, added, refused)

    def _files_among(self, changed: list[Path]) -> Iterator[Path]:
        for path in changed:
            if path.is_relative_to(self._folder) and is_wanted(path.relative_to(self._folder).as_posix()):
                yield from paths_in(path) if path.is_dir() else [path]

    def _new_hands(self, file: HistoryFile, refused: list[Found]) -> Iterator[Played]:
        place, fingerprint = self._last.get(file.name, (0, ""))
        rest = read_file(file, skipped=max(place - 1, 0))
        if place and _fingerprint(next(rest, None)) != fingerprint:  # another file has taken its name
            rest = read_file(file)
        for found in map(reading.if_finished, rest):
            if isinstance(found.read, Played):
                self._last[file.name] = found.place, found.read.fingerprint
                yield found.read
            elif (told := (file.name, str(found.read))) not in self._reported:
                self._reported.add(told)
                refused.append(found)

    def _keep(self, hands: list[Played]) -> int:
        upload = self._upload()
        player = self._player if reading.has_a_seat(self._player, hands) else ""
        added = reading.keep(self._user, hands, upload.pk, player)
        row = Upload.objects.filter(pk=upload.pk)
        row.update(**reading.counts_of(upload.pk))
        row.update(total=F("added"), read=F("added"))
        return added

    def _upload(self) -> Upload:
        """Asked each time, since it can be removed in the browser."""
        mark = f"watch:{sha256(bytes(self._folder)).hexdigest()[:32]}"
        name = reading.printable(f"Watched folder: {self._folder.name}")[:LONGEST_NAME]
        own = {"user": self._user, "job": mark, "stage": UploadStage.DONE}
        return Upload.objects.filter(**own).first() or Upload.objects.create(
            **own, name=name, files=1, player=reading.printable(self._player)[:LONGEST_NAME]
        )


def _fingerprint(found: Found | None) -> str:
    return found.read.fingerprint if found and isinstance(found.read, Played) else ""
