"""An upload, read into the notepad a batch at a time. A second try adds only what is missing."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from uuid import UUID

from django.db import transaction
from django.db.models import F

from sidepot.errors import InvalidError, SidepotError
from sidepot.history.played import Played
from sidepot.history.reading import History, Refused
from sidepot.history.text import decode
from sidepot.web.study.imports import claims, limits, parcel
from sidepot.web.study.imports.models import Upload, UploadRefusal, UploadStage
from sidepot.web.study.notepad.models import Entry
from sidepot.web.study.notepad.phh.importing import keep_imported
from sidepot.web.study.notepad.sums import BATCH

_Opened = tuple[str, History | SidepotError]  # a file's name, and its hands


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
    histories = [(name, _open(data)) for name, data in parcel.unpack(upload)]
    total = sum(history.size if isinstance(history, History) else 1 for _, history in histories)
    own = Entry.objects.filter(table_id=upload_id)
    upload.refusals.all().delete()
    done, refused, added = 0, 0, own.count() + upload.superseded
    row.update(stage=UploadStage.READING, total=total, added=added)

    # A name that is in none of the hands is a slip, and must not take the person out of hands that they have.
    player = upload.player if upload.player and _has_a_seat(upload, histories) else ""
    outcomes = _outcomes(upload, histories)
    on_replaced, on_found = partial(_count_replaced, upload_id), partial(claims.claim, upload_id)
    while batch := list(islice(outcomes, BATCH)):
        # Asked each time, since a guest's upload may pass to an account.
        if (now := row.select_related("user").first()) is None:
            return False
        hands = [outcome for outcome in batch if isinstance(outcome, Played)]
        refusals = [outcome for outcome in batch if isinstance(outcome, UploadRefusal)]
        added += keep_imported(now.user, hands, upload_id, player, on_replaced, on_found)[0]
        UploadRefusal.objects.bulk_create(refusals[: max(limits.MOST_LISTED - refused, 0)])
        done, refused = done + len(batch), refused + len(refusals)
        # A second try looks through the same hands again, and its count waits where the first one stopped.
        row.filter(read__lt=done).update(read=done, refused=refused, added=added)
    with transaction.atomic():
        upload.pieces.all().delete()
        counts = {"added": own.count() + F("superseded"), "watched": own.filter(seat=None).count()}
        return bool(row.update(stage=UploadStage.DONE, total=done, read=done, refused=refused, **counts))


def printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))


def _open(data: bytes) -> History | SidepotError:
    try:
        return History(decode(data))
    except SidepotError as error:
        return error


def _has_a_seat(upload: Upload, histories: Sequence[_Opened]) -> bool:
    hands = (outcome.hand for outcome in _outcomes(upload, histories) if isinstance(outcome, Played))
    return any(upload.player.casefold() in map(str.casefold, hand.state.setup.players) for hand in hands)


def _outcomes(upload: Upload, histories: Sequence[_Opened]) -> Iterator[Played | UploadRefusal]:
    for name, history in histories:
        yield from _in_file(upload, name, history)


def _in_file(upload: Upload, name: str, history: History | SidepotError) -> Iterator[Played | UploadRefusal]:
    try:
        if isinstance(history, SidepotError):
            raise history
        for place, found in enumerate(history, 1):
            if isinstance(found, Played) and not found.hand.state.over:
                found = Refused(place, InvalidError(f"the hand stops early: {found.hand.state.out_of_turn()}"))
            if isinstance(found, Played):
                yield found
            else:
                yield UploadRefusal(
                    upload=upload, file=name, hand=place, number=found.number, reason=printable(str(found.error))
                )
    except SidepotError as error:
        yield UploadRefusal(upload=upload, file=name, reason=printable(str(error)))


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
