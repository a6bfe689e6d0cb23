from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponse, StreamingHttpResponse
from ninja import Field, Query, Router, Schema
from ninja.errors import HttpError

from sidepot.web.accounts.api import SignedRequest
from sidepot.web.notepad import finding, notes
from sidepot.web.notepad.models import Entry, Source
from sidepot.web.notepad.views import phhs_file
from sidepot.web.table.schemas import Body, Refusal

router = Router(tags=["hands"])


class Filters(Schema):
    q: str = Field("", description="Text in a note or a name, cards such as AhKh, or starting hands such as QQ+.")
    game: str = ""
    source: str = Field("", description=", ".join(Source.values))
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
    hole: str
    board: str
    won_bb: float | None
    deserved_bb: float | None = Field(description="What you won, with the luck of an all-in taken out.")
    loss_bb: float | None = Field(description="The value that your decisions lost. Null until graded.")
    counted: bool = Field(description="False for a hand that was loaded or played on: it is in no statistic.")
    note: str
    phh: str = Field(description="Cards that you did not see are ??.")


class KeptHands(Schema):
    count: int
    hands: list[KeptHand]


class Note(Body):
    note: str


def _found(request: SignedRequest, filters: Filters) -> QuerySet[Entry]:
    return finding.Search(filters.model_dump()).among(Entry.objects.filter(user=request.auth))


def _entry(request: SignedRequest, entry_id: int) -> Entry:
    if (entry := Entry.objects.filter(user=request.auth, pk=entry_id).first()) is None:
        raise HttpError(404, "you have no such hand")
    return entry


@router.get("/hands", response={200: KeptHands, 422: Refusal})
def list_hands(request: SignedRequest, response: HttpResponse, filters: Query[Paged]) -> dict[str, object]:
    """The hands in your notepad."""
    response["Cache-Control"] = "no-store"
    ids = finding.ids_of(_found(request, filters))
    return {"count": len(ids), "hands": finding.fetch(ids[filters.offset : filters.offset + filters.limit])}


@router.get("/hands/export")
def export_hands(request: SignedRequest, filters: Query[Filters]) -> StreamingHttpResponse:
    """The same hands as the text of one .phhs file."""
    return phhs_file(finding.as_phhs(_found(request, filters)))


@router.get("/hands/{int:entry_id}", response={200: KeptHand, 404: Refusal})
def read_hand(request: SignedRequest, response: HttpResponse, entry_id: int) -> Entry:
    response["Cache-Control"] = "no-store"
    return _entry(request, entry_id)


@router.put("/hands/{int:entry_id}/note", response={200: KeptHand, 404: Refusal, 422: Refusal})
def write_note(request: SignedRequest, entry_id: int, body: Note) -> Entry:
    """Replace your note on a hand."""
    notes.note_hand(entry := _entry(request, entry_id), body.note)
    return entry
