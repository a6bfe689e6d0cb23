"""An upload, read into the notepad a batch at a time. A second try starts again, and adds only what is missing."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from uuid import UUID

from django.db import transaction
from msgspec.structs import replace

from sidepot.errors import InvalidError, SidepotError
from sidepot.history.reading import History, Refused
from sidepot.history.record import Played
from sidepot.history.text import decode
from sidepot.web.imports import limits, parcel, removing
from sidepot.web.imports.models import Refusal, Stage, Upload
from sidepot.web.notepad.keeping import keep_imported
from sidepot.web.notepad.models import Entry
from sidepot.web.notepad.sums import BATCH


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
    row = Upload.objects.filter(pk=upload_id).exclude(stage=Stage.REMOVING)
    if (upload := row.first()) is None or upload.stage == Stage.DONE:
        return upload is not None
    histories = [(name, _open(data)) for name, data in parcel.unpack(upload)]
    total = sum(history.size if isinstance(history, History) else 1 for _, history in histories)
    own = Entry.objects.filter(table_id=upload_id)
    upload.refusals.all().delete()
    done, refused, added = 0, 0, own.count()
    row.update(stage=Stage.READING, total=total, read=done, refused=refused, added=added)

    outcomes = (outcome for name, history in histories for outcome in _outcomes(upload, name, history))
    while batch := list(islice(outcomes, BATCH)):
        # Asked each time, since a guest's upload may pass to an account.
        if (now := row.select_related("user").first()) is None:
            return False
        hands = [outcome for outcome in batch if isinstance(outcome, Played)]
        refusals = [outcome for outcome in batch if isinstance(outcome, Refusal)]
        _make_way(now.user_id, hands)
        added += keep_imported(now.user, hands, upload_id)[0]
        Refusal.objects.bulk_create(refusals[: max(limits.MOST_LISTED - refused, 0)])
        done, refused = done + len(batch), refused + len(refusals)
        row.update(read=done, refused=refused, added=added)
    with transaction.atomic():
        upload.pieces.all().delete()
        return bool(row.update(stage=Stage.DONE, total=done, added=own.count(), watched=own.filter(seat=None).count()))


def printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))


def _open(data: bytes) -> History | SidepotError:
    try:
        return History(decode(data))
    except SidepotError as error:
        return error


def _outcomes(upload: Upload, name: str, history: History | SidepotError) -> Iterator[Played | Refusal]:
    try:
        if isinstance(history, SidepotError):
            raise history
        for place, found in enumerate(history, 1):
            if isinstance(found, Played) and not found.hand.state.over:
                found = Refused(place, InvalidError(f"the hand stops early: {found.hand.state.out_of_turn()}"))
            if isinstance(found, Played):
                stamped = found._replace(origin=replace(found.origin, kept_as=found.fingerprint))  # worked out once
                yield stamped.as_player(upload.player) if upload.player else stamped
            else:
                yield Refusal(
                    upload=upload, file=name, hand=place, number=found.number, reason=printable(str(found.error))
                )
    except SidepotError as error:
        yield Refusal(upload=upload, file=name, reason=printable(str(error)))


def _make_way(user_id: int, hands: Sequence[Played]) -> None:
    """A hand kept as only watched gives way to itself with the person's seat, unless they have written on it."""
    marks = [hand.fingerprint for hand in hands if hand.origin.hero is not None]
    removing.forget(Entry.objects.filter(user_id=user_id, fingerprint__in=marks, seat=None, note=""))
