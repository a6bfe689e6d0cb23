"""Putting hands from files into a person's notepad."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from sidepot.coach.leaks.kinds import LEAKS
from sidepot.errors import InvalidError
from sidepot.history.phh.codec import write_played
from sidepot.history.played import Played
from sidepot.web.core.loading import insert_all
from sidepot.web.people.accounts.models import User
from sidepot.web.study.notepad import notes
from sidepot.web.study.notepad.grading import set_losses
from sidepot.web.study.notepad.keeping import SITE, Draft, table_fingerprint
from sidepot.web.study.notepad.models import EXPLOIT, MISSED_READ, Entry, Grades, HandFacts, Lineup, Source
from sidepot.web.study.notepad.phh import annotations
from sidepot.web.study.notepad.phh.annotations import Annotations
from sidepot.web.study.notepad.phh.removing import Removal
from sidepot.web.study.notepad.rivals import Rival
from sidepot.web.study.notepad.sums import BATCH, Sums, lock


def keep_imported(
    user: User,
    hands: Iterable[Played],
    upload_id: UUID | None = None,
    player: str = "",
    on_replaced: Callable[[Sequence[Entry]], None] = lambda _: None,
    on_found: Callable[[Sequence[str]], None] = lambda _: None,
) -> tuple[int, int]:
    """Finished hands, from the hero's seat or else `player`'s. Gives how many were added, and how many were there.

    A hand that was imported with the wrong seat is added again in place of that entry, and takes over its note.
    `on_replaced` is given such entries inside the transaction, and `on_found` the fingerprints of the hands that
    another import has added.
    The upload stands as the entries' table, so that they can be listed and removed together.
    """
    added = offered = 0
    rest = iter(hands)
    while batch := [_Arrival(played, player) for played in islice(rest, BATCH)]:
        added += _keep(user, batch, upload_id, on_replaced, on_found)
        offered += len(batch)
    return added, offered - added


def _keep(
    user: User,
    batch: "list[_Arrival]",
    upload_id: UUID | None,
    on_replaced: Callable[[Sequence[Entry]], None],
    on_found: Callable[[Sequence[str]], None],
) -> int:
    """Hands are replayed before the lock is taken, so that play goes on."""
    arrivals = {arrival.fingerprint: arrival for arrival in batch}
    same = Entry.objects.filter(user=user, fingerprint__in=arrivals)
    kept = {entry.fingerprint: entry for entry in same.only("fingerprint", "source", "seat")}
    wrong = {mark: entry.pk for mark, entry in kept.items() if arrivals[mark].corrects(entry)}
    removal = Removal(Entry.objects.filter(pk__in=wrong.values()))
    wanted = [arrival for mark, arrival in arrivals.items() if mark in wrong or mark not in kept]
    # Each step is taken for all the hands together, which is faster.
    texts = [arrival.text() for arrival in wanted]
    entries = [arrival.entry(user, upload_id, text) for arrival, text in zip(wanted, texts, strict=True)]
    drafts = [arrival.draft(entry) for arrival, entry in zip(wanted, entries, strict=True)]
    with transaction.atomic():
        lock(user.pk)
        replaced = removal.write(user.pk)
        there = dict(same.values_list("fingerprint", "note"))  # another import may have come between
        new = [draft for draft in drafts if draft.entry.fingerprint not in there]
        if there:
            others = same.filter(source=Source.IMPORTED).exclude(table_id=upload_id)
            on_found(list(others.values_list("fingerprint", flat=True)))
        _write(user, new, arrivals)
        _write_notes(user, batch, there, replaced)
        on_replaced(replaced)
    return len(new)


def _write(user: User, drafts: Sequence[Draft], arrivals: "dict[str, _Arrival]") -> None:
    insert_all(Entry, [draft.entry for draft in drafts])
    marks = [draft.entry.fingerprint for draft in drafts]
    ids = dict(Entry.objects.filter(user=user, fingerprint__in=marks).values_list("fingerprint", "id"))
    sums, lineups, grades = Sums(), [], []
    for draft, mark in zip(drafts, marks, strict=True):
        draft.add_to(sums)
        draft.facts.entry_id = ids[mark]
        arrival = arrivals[mark]
        if bots := arrival.bots:
            lineups.append(
                Lineup(entry_id=ids[mark], bots=bots, versions=arrival.versions, memories=[None] * len(bots))
            )
        if (losses := arrival.losses) is not None:
            sums.add_losses(draft.entry, losses)
            grades.append(Grades(entry_id=ids[mark], imported_losses=losses))
    insert_all(HandFacts, [draft.facts for draft in drafts])
    Lineup.objects.bulk_create(lineups)
    Grades.objects.bulk_create(grades)
    sums.write(user.pk)


def _write_notes(user: User, batch: "list[_Arrival]", there: dict[str, str], replaced: Sequence[Entry]) -> None:
    """A file's notes are joined to those that the notepad has."""
    texts = there | {entry.fingerprint: entry.note for entry in replaced}
    for arrival in batch:
        mark = arrival.fingerprint
        texts[mark] = notes.joined(texts.get(mark, ""), notes.tidy(arrival.told.note))
        for key, name, text in arrival.told.opponent_notes:
            if text := notes.tidy(text):
                notes.add_on_rival(user, Rival(key, Rival.of(name).name), text)
    for mark, text in texts.items():
        if text != there.get(mark, ""):
            Entry.objects.filter(user=user, fingerprint=mark).update(note=text)


class _Arrival:
    """One hand of a file, with its annotations."""

    def __init__(self, played: Played, player: str) -> None:
        if not played.hand.state.over:
            raise InvalidError("only a finished hand can be kept")
        self.told = Annotations.read(played.user_fields)
        self._by_name = bool(player) and played.origin.hero is None
        origin = played.origin
        # A hand exported from here has the fingerprint that it had, so it is not kept twice.
        from_here = origin.site == SITE and origin.table and origin.number
        self.fingerprint = table_fingerprint(origin) if from_here else played.fingerprint
        self._played = played.as_player(player) if self._by_name else played
        self._seat = self._played.origin.hero

    def corrects(self, entry: Entry) -> bool:
        """A watched hand gives way to any with a seat. Otherwise the latest name given is the true one."""
        differs = entry.source == Source.IMPORTED and entry.seat != self._seat
        return differs and (entry.seat is None or self._by_name)

    @property
    def bots(self) -> list[str | None]:
        """By seat, or none at all."""
        bots = [None if seat == self._seat else bot or None for seat, bot in enumerate(self.told.bots)]
        return bots if any(bots) and len(bots) == len(self._played.hand.holes) else []

    @property
    def versions(self) -> list[int]:
        versions = list(self.told.bot_versions)
        return versions if len(versions) == len(self.bots) else [-1] * len(self.bots)

    @property
    def losses(self) -> list[tuple[str, float]] | None:
        if self.told.losses is None or self._seat is None or self._by_name:
            return None
        return [(leak if leak in (*LEAKS, EXPLOIT, MISSED_READ) else "", loss) for leak, loss in self.told.losses]

    def text(self) -> str:
        """In PHH, without the cards that the seat did not see."""
        played, seat = self._played, self._seat
        hand, origin = played.hand, replace(played.origin, kept_as=self.fingerprint)
        if seat is not None:
            hand = replace(hand, secrets=tuple([own if at == seat else () for at, own in enumerate(hand.secrets)]))
        user_fields = annotations.foreign(played.user_fields)
        return write_played(played._replace(hand=hand, origin=origin, user_fields=user_fields))

    def entry(self, user: User, upload_id: UUID | None, text: str) -> Entry:
        origin = self._played.origin
        return Entry(
            user_id=user.pk,
            source=Source.IMPORTED.value,
            seat=self._seat,
            table_id=upload_id,
            fingerprint=self.fingerprint,
            currency="".join(filter(str.isprintable, origin.currency))[:8],
            played=self.told.kept_at or origin.played_at or timezone.now(),
            counted=self.told.counted,
            phh=text,
        )

    def draft(self, entry: Entry) -> Draft:
        draft = Draft(entry, self._played, self.bots)
        if (losses := self.losses) is not None:
            set_losses(entry, losses)
        return draft
