from datetime import datetime
from textwrap import wrap
from uuid import UUID

from django.http import FileResponse
from ninja import Field, Query, Router, Schema
from ninja.errors import HttpError

from sidepot.web.people.accounts.api import SignedRequest
from sidepot.web.play.table.schemas import Body
from sidepot.web.study.notepad import notes
from sidepot.web.study.notepad.models import SUMMED_SOURCES, Entry
from sidepot.web.study.notepad.pages.hands import phhs_parts
from sidepot.web.study.notepad.phh import exporting
from sidepot.web.study.notepad.search import finding

router = Router(tags=["hands"])


class Filters(Schema):
    q: str = Field("", description="Words in a note or a name, cards such as AhKh, or starting hands such as QQ+.")
    game: str = ""
    source: str = Field("", description=", ".join(SUMMED_SOURCES))
    position: str = Field("", description="Such as BTN.")
    show: str = Field("", description=", ".join(finding.SHOW))
    order: str = Field("", description=f"Newest first, or {', '.join(filter(None, finding.ORDERS))}")
    table: str = Field("", description="A table's id.")


class Paged(Filters):
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(100, ge=1, le=500)


class KeptHand(Schema):
    id: int
    played: datetime
    source: str
    table_id: UUID | None
    number: int | None = Field(description="At that table.")
    game: str
    seat: int | None = Field(description="Yours, from 0 in PHH order. Null for a hand that you only watched.")
    position: str
    cards: list[str]
    board: list[str]
    won_bb: float | None
    deserved_bb: float | None = Field(description="What you won, with the luck of an all-in taken out.")
    loss_bb: float | None = Field(description="The value that your decisions lost. Null until graded.")
    counted: bool = Field(description="False for a hand that was loaded or played on: it is in no statistic.")
    note: str
    phh: str = Field(description="Cards that you did not see are ??.")

    @staticmethod
    def resolve_cards(entry: Entry) -> list[str]:
        return wrap(entry.hole, 2)

    @staticmethod
    def resolve_board(entry: Entry) -> list[str]:
        return wrap(entry.board, 2)


class KeptHands(Schema):
    count: int
    hands: list[KeptHand]


class Note(Body):
    note: str
    was: str | None = Field(None, description="The note that you edited. If it has changed since, both texts are kept.")


def _found(request: SignedRequest, filters: Filters) -> list[int]:
    return finding.HandSearch(filters.model_dump()).among(Entry.objects.filter(user=request.auth))


def own_entry(request: SignedRequest, hand_id: int) -> Entry:
    if (entry := Entry.objects.filter(user=request.auth, pk=hand_id).first()) is None:
        raise HttpError(404, "you have no such hand")
    return entry


@router.get("/hands", response=KeptHands)
def list_hands(request: SignedRequest, filters: Query[Paged]) -> dict[str, object]:
    """The hands in your notepad."""
    ids = _found(request, filters)
    return {"count": len(ids), "hands": finding.fetch(ids[filters.offset : filters.offset + filters.limit])}


@router.get("/hands/export")
def export_hands(request: SignedRequest, filters: Query[Filters]) -> FileResponse:
    """The same hands as the text of one .phhs file. Over 32 MB, it is a zip of files that can each be imported."""
    return phhs_parts(exporting.as_phhs(request.auth.pk, _found(request, filters)))


@router.get("/hands/{int:hand_id}", response=KeptHand)
def read_hand(request: SignedRequest, hand_id: int) -> Entry:
    return own_entry(request, hand_id)


@router.put("/hands/{int:hand_id}/note", response=KeptHand)
def write_note(request: SignedRequest, hand_id: int, body: Note) -> Entry:
    """Replace your note on a hand."""
    notes.note_hand(entry := own_entry(request, hand_id), body.note, body.was)
    return entry
