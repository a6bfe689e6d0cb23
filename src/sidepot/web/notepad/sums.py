"""The running sums behind the statistics: what a hand adds to them, and writing that down."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from sidepot.web.notepad.models import Entry, Notepad, Record, Tally
from sidepot.web.notepad.rivals import Rival
from sidepot.web.statements import select, update

if TYPE_CHECKING:
    from sidepot.coach.results import Decision

BATCH = 500  # rows in one statement

_Subject = tuple[str, str, str, str]  # topic, key, game, source


def lock(user_id: int) -> None:
    """Until the transaction ends, nobody else changes this person's entries or sums."""
    if not select(Notepad, "user", {"user": user_id}, lock=True):
        Notepad.objects.select_for_update().get_or_create(user_id=user_id)


class Sums:
    """Changes to one person's sums. With `sign=-1`, something counted earlier is taken out again."""

    def __init__(self) -> None:
        self._sums: dict[_Subject, Counter[str]] = defaultdict(Counter)
        self._names: dict[str, str] = {}

    def add_hand(self, entry: Entry, habits: list[Counter[str]], rivals: Mapping[int, Rival], sign: int = 1) -> None:
        if entry.seat is not None:
            won, deserved = entry.won_bb or 0.0, entry.deserved_bb or 0.0
            results = {"won": won, "won squares": won**2, "deserved": deserved, "deserved squares": deserved**2}
            self._add(entry, Tally.Topic.POSITION, entry.position, {**habits[entry.seat], **results}, sign)
        for seat, rival in rivals.items():
            self._names[rival.key] = rival.name
            self._add(entry, Tally.Topic.RIVAL, rival.key, habits[seat], sign)

    def add_grades(self, entry: Entry, decisions: "Iterable[Decision]", sign: int = 1) -> None:
        for decision in decisions:
            if decision.leak:
                self._add(entry, Tally.Topic.LEAK, decision.leak, {"times": 1, "loss": decision.loss_bb}, sign)

    def add_tally(self, tally: Tally) -> None:
        if tally.name:
            self._names[tally.key] = tally.name
        self._sums[tally.topic, tally.key, tally.game, tally.source].update(tally.sums)

    def _add(self, entry: Entry, topic: str, key: str, amounts: Mapping[str, float], sign: int) -> None:
        if not entry.counted:
            return
        sums: Any = self._sums[topic, key, entry.game, entry.source]
        for name, amount in amounts.items():
            if amount:
                sums[name] += sign * amount

    def write(self, user_id: int) -> None:
        """Under `lock`."""
        subjects = list(self._sums)
        for first in range(0, len(subjects), BATCH):
            self._write(user_id, subjects[first : first + BATCH])

    def _write(self, user_id: int, subjects: list[_Subject]) -> None:
        topics, keys, games, sources = map(set, zip(*subjects, strict=True))
        where = {"user": user_id, "topic": topics, "key": keys, "game": games, "source": sources}
        known = {row[2:]: row[:2] for row in select(Tally, "id sums topic key game source", where)}
        fresh = []
        for subject in subjects:
            topic, key, game, source = subject
            row, stored = known.get(subject, (None, {}))
            sums = Counter(stored)
            sums.update(self._sums[subject])
            values = {"name": self._names.get(key, ""), "hands": sums["hands"], "sums": dict(sums)}
            if row is None:
                fresh.append(Tally(user_id=user_id, topic=topic, key=key, game=game, source=source, **values))
            else:
                update(Tally, {"id": row}, values)
        if fresh:
            Tally.objects.bulk_create(fresh)


def add_record(more: Record) -> None:
    """Under `lock`."""
    subject = {name: getattr(more, name) for name in ("user_id", "rival", "game", "source", "heads_up")}
    amounts = {name: getattr(more, name) for name in ("hands", "won", "squares")}
    if not update(Record, subject, add=amounts):
        Record.objects.create(**subject, **amounts)
