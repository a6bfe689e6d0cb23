"""The running sums behind the statistics: what a hand adds to them, and writing that down."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from django.db.models import F

from sidepot.web.notepad.models import Entry, Notepad, Record, Tally
from sidepot.web.notepad.rivals import Rival

if TYPE_CHECKING:
    from sidepot.coach.results import Decision

BATCH = 500  # rows in one statement

_Subject = tuple[str, str, str, str]  # topic, key, game, source


def lock(user_id: int) -> None:
    """Until the transaction ends, nobody else changes this person's entries or sums."""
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
        rows = Tally.objects.filter(user_id=user_id, topic__in=topics, key__in=keys, game__in=games, source__in=sources)
        known = {(row.topic, row.key, row.game, row.source): row for row in rows}
        fresh = []
        for subject in subjects:
            topic, key, game, source = subject
            sums = Counter(known[subject].sums if subject in known else {})
            sums.update(self._sums[subject])
            named = {"topic": topic, "key": key, "game": game, "source": source, "name": self._names.get(key, "")}
            fresh.append(Tally(user_id=user_id, hands=sums["hands"], sums=dict(sums), **named))
        # Two statements, where an update would take one for each row or a slow CASE.
        Tally.objects.filter(pk__in=[known[subject].pk for subject in subjects if subject in known]).delete()
        Tally.objects.bulk_create(fresh)


def add_record(more: Record) -> None:
    """Under `lock`."""
    subject = {name: getattr(more, name) for name in ("user_id", "rival", "game", "source", "heads_up")}
    amounts = {name: getattr(more, name) for name in ("hands", "won", "squares")}
    if not Record.objects.filter(**subject).update(**{name: F(name) + amount for name, amount in amounts.items()}):
        Record.objects.create(**subject, **amounts)
