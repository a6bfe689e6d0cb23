from ninja import Router, Schema

from sidepot.web.people.accounts.api import SignedRequest
from sidepot.web.play.notes import notebooks

router = Router(tags=["notes"])


class OpinionSchema(Schema):
    bot: str
    title: str
    hands: int
    impressions: dict[str, list[str]]


class Notes(Schema):
    practice: list[OpinionSchema]
    ranked: list[OpinionSchema]


@router.get("/notes", response=Notes)
def read_notes(request: SignedRequest) -> dict[str, list[notebooks.Opinion]]:
    """What the opponents have learned of you, in words."""
    return {kind: notebooks.opinions(request.auth, ranked=kind == "ranked") for kind in ("practice", "ranked")}


@router.delete("/notes/practice", response=Notes)
def reset_notes(request: SignedRequest) -> dict[str, list[notebooks.Opinion]]:
    """Make them forget your practice games. Notes from ranked games can't be reset."""
    notebooks.reset_practice(request.auth)
    return read_notes(request)
