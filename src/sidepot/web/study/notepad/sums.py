"""The running sums behind the statistics: what a hand adds to them, and writing that down."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sidepot.coach.leaks.counting import Counts, counts_in
from sidepot.stats.habits import Habits
from sidepot.stats.winnings import taken
from sidepot.web.core.transactions import save_all
from sidepot.web.study.notepad.models import (
    TOURNAMENTS,
    BotRecord,
    Entry,
    Grades,
    Loss,
    Notepad,
    RivalNote,
    Source,
    StatTally,
)
from sidepot.web.study.notepad.rivals import Rival

BATCH = 500  # rows in one statement
_BY_SOUND_PLAY = 2  # the first version of grades that has sound play's odds
_POSITION, _RIVAL = StatTally.Topic.POSITION.value, StatTally.Topic.RIVAL.value  # an enum's members are slow to hash

_Subject = tuple[str, str, str, str]
_Matchup = tuple[str, str, str, bool]  # bot, game, source, heads-up


def lock(user_id: int) -> Notepad:
    """Until the transaction ends, nobody else changes this person's entries or sums."""
    return Notepad.objects.select_for_update().get_or_create(user_id=user_id)[0]


class Sums:
    """Changes to one person's sums. With `sign=-1`, something counted earlier is taken out again."""

    def __init__(self) -> None:
        self._sums: dict[_Subject, Counter[str]] = defaultdict(Counter)
        self._habits: dict[int, dict[_Subject, Habits]] = {1: defaultdict(list), -1: defaultdict(list)}  # by sign
        self._hands = defaultdict[_Subject, int](int)
        self._names: dict[str, str] = {}
        self._records: dict[_Matchup, dict[str, float]] = defaultdict(lambda: {"hands": 0, "won": 0.0, "squares": 0.0})

    def add_hand(
        self, entry: Entry, habits: list[Habits], rivals: Mapping[int, Rival], results: Sequence[float], sign: int = 1
    ) -> None:
        """`results` are by seat, with all-in luck taken out."""
        self.add_habits(entry, habits, rivals, sign)
        if entry.counted and entry.seat is not None and any(rival.bot for rival in rivals.values()):
            self._add_records(entry, rivals, taken(results, entry.seat), sign)

    def add_habits(self, entry: Entry, habits: list[Habits], rivals: Mapping[int, Rival], sign: int = 1) -> None:
        """Everyone's, and the person's own results."""
        if not entry.counted:
            return
        game, source, pending = entry.game, entry.summed_source, self._habits[sign]
        if entry.seat is not None:
            won, deserved = entry.won_bb or 0.0, entry.deserved_bb or 0.0
            own = {"won": won, "won squares": won**2, "deserved": deserved, "deserved squares": deserved**2}
            self._add(entry, _POSITION, entry.position, own, sign)
            pending[_POSITION, entry.position, game, source] += habits[entry.seat]
            self._hands[_POSITION, entry.position, game, source] += sign
        for seat, (key, name) in rivals.items():
            self._names[key] = name
            pending[_RIVAL, key, game, source] += habits[seat]
        for key, _ in set(rivals.values()):
            self._hands[_RIVAL, key, game, source] += sign

    def add_losses(self, entry: Entry, losses: Iterable[Loss], sign: int = 1) -> None:
        for leak, loss in losses:
            if leak and entry.counted:
                self._add(entry, StatTally.Topic.LEAK, leak, {"times": 1, "loss": loss}, sign)

    def add_grades(self, entry: Entry, grades: Grades, sign: int = 1) -> Counts:
        """Gives what they count for in each situation."""
        self.add_losses(entry, grades.losses(), sign)
        if not entry.counted or grades.version < _BY_SOUND_PLAY or (decisions := grades.decoded()) is None:
            return {}
        counts = counts_in(decisions, in_full=not grades.provisional)
        for situation, amounts in counts.items():
            self._add(entry, StatTally.Topic.SITUATION, situation, amounts, sign)
            self._hands[StatTally.Topic.SITUATION, situation, entry.game, entry.summed_source] += sign
        return counts

    def add_tally(self, tally: StatTally) -> None:
        if tally.name:
            self._names[tally.key] = tally.name
        subject = tally.topic, tally.key, tally.game, tally.source
        self._sums[subject].update(tally.sums)
        self._hands[subject] += tally.hands

    def add_record(self, record: BotRecord) -> None:
        sums = self._records[record.rival, record.game, record.source, record.heads_up]
        for name in sums:
            sums[name] += getattr(record, name)

    def _add_records(self, entry: Entry, rivals: Mapping[int, Rival], takings: Sequence[float], sign: int) -> None:
        """A bot in several seats counts once, with all that was won from them."""
        by_bot = defaultdict[str, float](float)
        for seat, rival in rivals.items():
            if rival.bot:
                by_bot[rival.key] += takings[seat]
        for key, amount in by_bot.items():
            sums = self._records[key, entry.game, entry.source, entry.seats == 2]
            sums["hands"] += sign
            sums["won"] += sign * amount
            sums["squares"] += sign * amount**2

    def _add(self, entry: Entry, topic: str, key: str, amounts: Mapping[str, float], sign: int) -> None:
        sums: Any = self._sums[topic, key, entry.game, entry.summed_source]
        for name, amount in amounts.items():
            if amount:
                sums[name] += sign * amount

    def write(self, user_id: int) -> None:
        """Under `lock`."""
        for sign, change in ((1, Counter.update), (-1, Counter.subtract)):
            for subject, habits in self._habits[sign].items():
                change(self._sums[subject], habits)
            self._habits[sign].clear()
        subjects = list(self._sums)
        for first in range(0, len(subjects), BATCH):
            self._write(user_id, subjects[first : first + BATCH])
        if self._records:
            self._write_records(user_id)

    def _write(self, user_id: int, subjects: list[_Subject]) -> None:
        topics, keys, games, sources = map(set, zip(*subjects, strict=True))
        near = StatTally.objects.filter(
            user=user_id, topic__in=topics, key__in=keys, game__in=games, source__in=sources
        )
        known = {(tally.topic, tally.key, tally.game, tally.source): tally for tally in near}
        tallies = []
        for subject in subjects:
            topic, key, game, source = subject
            tally = known.get(subject) or StatTally(user_id=user_id, topic=topic, key=key, game=game, source=source)
            for name, amount in self._sums[subject].items():
                tally.sums[name] = tally.sums.get(name, 0) + amount
            tally.name = self._names.get(key, "")
            tally.hands += self._hands[subject]
            tallies.append(tally)
        save_all(StatTally, tallies, ["name", "hands", "sums"])

    def _write_records(self, user_id: int) -> None:
        near = BotRecord.objects.filter(user=user_id, rival__in={rival for rival, *_ in self._records})
        known = {(record.rival, record.game, record.source, record.heads_up): record for record in near}
        records = []
        for matchup, amounts in self._records.items():
            rival, game, source, heads_up = matchup
            record = known.get(matchup) or BotRecord(
                user_id=user_id, rival=rival, game=game, source=source, heads_up=heads_up
            )
            for name, amount in amounts.items():
                setattr(record, name, getattr(record, name) + amount)
            records.append(record)
        save_all(BotRecord, records, ["hands", "won", "squares"])


def drop_empty_sums(user_id: int) -> None:
    """An opponent with a note stays listed."""
    noted = RivalNote.objects.filter(user_id=user_id).values("rival")
    imported = StatTally.objects.filter(user_id=user_id, source__in=(Source.IMPORTED, TOURNAMENTS))
    without_hands = imported.filter(hands=0).exclude(key__in=noted)
    leaks = without_hands.filter(topic=StatTally.Topic.LEAK)
    without_hands.exclude(pk__in=[leak.pk for leak in leaks if leak.sums.get("times")]).delete()
    BotRecord.objects.filter(user_id=user_id, hands=0).delete()
