"""An upload, read into the notepad a batch at a time. A second try adds only what is missing."""

import gc
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from uuid import UUID

from django.db import transaction
from django.db.models import F

from sidepot.errors import InvalidError
from sidepot.history.files import Found, HistoryFile, files_in, read_file
from sidepot.history.played import Played
from sidepot.history.reading import Refused
from sidepot.web.people.accounts.models import User
from sidepot.web.study.imports import claims, limits, parcel
from sidepot.web.study.imports.models import LONGEST_NAME, LONGEST_NUMBER, Upload, UploadRefusal, UploadStage
from sidepot.web.study.notepad.models import Entry
from sidepot.web.study.notepad.phh.importing import keep_imported
from sidepot.web.study.notepad.sums import BATCH


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """A batch is a great many live objects, which the collector would otherwise walk again and again."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@_collecting_seldom()
def read(upload_id: UUID) -> bool:
    """False where the upload was removed meanwhile."""
    row = Upload.objects.filter(pk=upload_id).exclude(stage=UploadStage.REMOVING)
    if (upload := row.first()) is None or upload.stage == UploadStage.DONE:
        return upload is not None
    sent = parcel.unpack(upload)
    total = sum(file.size() for file in _files(sent))
    own = Entry.objects.filter(table_id=upload_id)
    upload.refusals.all().delete()
    done, refused, added = 0, 0, own.count() + upload.superseded
    row.update(stage=UploadStage.READING, total=total, added=added)

    is_seated = None  # not yet known
    outcomes = _outcomes(upload, sent)
    while batch := list(islice(outcomes, BATCH)):
        # Asked each time, since a guest's upload may pass to an account.
        if (now := row.select_related("user").first()) is None:
            return False
        hands = [outcome for outcome in batch if isinstance(outcome, Played)]
        refusals = [outcome for outcome in batch if isinstance(outcome, UploadRefusal)]
        if is_seated is None and any(hand.origin.hero is None for hand in hands):
            is_seated = has_a_seat(upload.player, chain(hands, _outcomes(upload, sent)))  # which may read it all
        added += keep(now.user, hands, upload_id, upload.player if is_seated else "")
        UploadRefusal.objects.bulk_create(refusals[: max(limits.MOST_LISTED - refused, 0)])
        done, refused = done + len(batch), refused + len(refusals)
        # A second try looks through the same hands again, and its count waits where the first one stopped.
        row.filter(read__lt=done).update(read=done, total=max(total, done), refused=refused, added=added)
    with transaction.atomic():
        upload.pieces.all().delete()
        counts = counts_of(upload_id)
        return bool(row.update(stage=UploadStage.DONE, total=done, read=done, refused=refused, **counts))


def printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))


def keep(user: User, hands: Sequence[Played], upload_id: UUID, player: str) -> int:
    """Gives how many were added."""
    on_replaced, on_found = partial(_count_replaced, upload_id), partial(claims.claim, upload_id)
    return keep_imported(user, hands, upload_id, player, on_replaced, on_found)[0]


def counts_of(upload_id: UUID) -> dict[str, object]:
    """For the upload's row."""
    own = Entry.objects.filter(table_id=upload_id)
    return {"added": own.count() + F("superseded"), "watched": own.filter(seat=None).count()}


def has_a_seat(player: str, hands: Iterable[object]) -> bool:
    """A name that is in none of the hands is a slip, and must not take the person out of hands that they have."""
    seated = (hand.hand.state.setup.players for hand in hands if isinstance(hand, Played))
    return bool(player) and any(player.casefold() in map(str.casefold, names) for names in seated)


def if_finished(found: Found) -> Found:
    """A hand that stops before its end is refused."""
    if isinstance(found.read, Played) and not (state := found.read.hand.state).over:
        return found._replace(read=Refused(found.place, InvalidError(f"the hand stops early: {state.out_of_turn()}")))
    return found


def _files(sent: Sequence[parcel.File]) -> Iterator[HistoryFile]:
    for name, data in sent:
        yield from files_in(name, data)


def _outcomes(upload: Upload, sent: Sequence[parcel.File]) -> Iterator[Played | UploadRefusal]:
    for file in _files(sent):
        name = printable(file.name)[-LONGEST_NAME:]
        for _, place, read in map(if_finished, read_file(file)):
            if isinstance(read, Played):
                yield read
            elif isinstance(read, Refused):
                number, reason = printable(read.number)[:LONGEST_NUMBER], printable(str(read.error))
                yield UploadRefusal(upload=upload, file=name, hand=place, number=number, reason=reason)
            else:
                yield UploadRefusal(upload=upload, file=name, reason=printable(str(read)))


def _count_replaced(upload_id: UUID, replaced: Sequence[Entry]) -> None:
    if not replaced:
        return
    for earlier in Upload.objects.select_for_update().filter(pk__in={entry.table_id for entry in replaced}):
        lost = [entry for entry in replaced if entry.table_id == earlier.pk]
        claims.claim(earlier.pk, (entry.fingerprint for entry in lost), superseded=True)
        seats = [entry.seat for entry in lost]
        earlier.superseded += len(seats)
        earlier.watched = max(earlier.watched - seats.count(None), 0)
        earlier.save(update_fields=["superseded", "watched"])
    Upload.objects.filter(pk=upload_id).update(corrected=F("corrected") + len(replaced))
