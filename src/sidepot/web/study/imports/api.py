from datetime import datetime
from typing import Literal
from uuid import UUID

from ninja import Field, File, Form, Router, Schema, UploadedFile
from ninja.errors import HttpError

from sidepot.web.people.accounts.api import SignedRequest
from sidepot.web.study.imports import uploads
from sidepot.web.study.imports.models import Upload

router = Router(tags=["imports"])


class Import(Schema):
    id: UUID
    sent: datetime
    name: str
    files: int
    stage: Literal["waiting", "reading", "done", "failed", "removing"]
    total: int
    read: int
    added: int
    already_there: int
    refused: int
    watched: int
    corrected: int = Field(description="Of those added: in place of a copy that had another seat as yours.")
    superseded: int = Field(description="Of those added: corrected by a later import, which has them now.")


class RefusedHand(Schema):
    file: str
    hand: int | None
    number: str
    reason: str


class ImportInFull(Import):
    refusals: list[RefusedHand]

    @staticmethod
    def resolve_refusals(upload: Upload) -> object:
        return upload.refusals.order_by("id")


@router.post("/imports", response=Import)
def start_import(request: SignedRequest, files: File[list[UploadedFile]], player: Form[str] = "") -> Upload:
    """Send hand histories, or zips of them, as a multipart form. `player` is your name in hands that have no hero."""
    return uploads.receive(request.auth, files, player, uploads.let_in(request, files, player))


@router.get("/imports", response=list[Import])
def list_imports(request: SignedRequest) -> list[Upload]:
    return uploads.own(request.auth)


@router.get("/imports/{uuid:import_id}", response=ImportInFull)
def read_import(request: SignedRequest, import_id: UUID) -> Upload:
    """Ask again until `stage` is `done` or `failed`."""
    return _found(request, import_id)


@router.delete("/imports/{uuid:import_id}", response=Import)
def remove_import(request: SignedRequest, import_id: UUID) -> Upload:
    """Take out of the notepad the hands that no other import holds. Once they are gone, so is the import."""
    uploads.remove(upload := _found(request, import_id))
    return upload


def _found(request: SignedRequest, import_id: UUID) -> Upload:
    if (upload := uploads.find(request.auth, import_id)) is None:
        raise HttpError(404, "you have no such import")
    return upload
