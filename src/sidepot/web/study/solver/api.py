from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from django.http import FileResponse, HttpResponse
from django.utils.text import slugify
from ninja import File, Query, Router, Schema, UploadedFile
from ninja.errors import HttpError
from pydantic import Field, StrictInt

from sidepot.web.core.downloads import download
from sidepot.web.core.limits.concurrency import allowance
from sidepot.web.people.accounts.api import SignedRequest
from sidepot.web.play.table.schemas import Body
from sidepot.web.study.notepad.api import own_entry
from sidepot.web.study.review.reviews import open_view
from sidepot.web.study.solver import files, solves
from sidepot.web.study.solver.models import Solve
from sidepot.web.study.solver.ordering import methods, starting_points
from sidepot.web.study.solver.ordering.orders import Order
from sidepot.web.study.solver.practice import Sparring

router = Router(tags=["solver"])

Side = Literal["oop", "ip"]


class Standing(Schema):
    id: UUID
    title: str
    asked: datetime
    stage: Literal["waiting", "solving", "done", "failed"]
    stopping: bool
    note: str = Field(description="Why it failed, or stopped short of its target.")
    memory: int = Field(description="Bytes.")
    share: float = Field(description="A guess at how much is done, from 0 to 1.")
    iterations: int
    exploitability: float | None = Field(description="In percent of the pot. A quick solve's is of its first street.")
    ev_oop: float | None
    ev_ip: float | None
    locked: bool
    quick: bool

    @staticmethod
    def resolve_title(solve: Solve) -> str:
        return solve.spot.title

    @staticmethod
    def resolve_quick(solve: Solve) -> bool:
        return solve.spot.quick


class Estimate(Schema):
    memory: int = Field(description="Bytes.")


class NewBout(Body):
    side: Side = "oop"


class BoutAction(Body):
    version: StrictInt
    action: str = Field(description="One of the hand's `actions`.")


@router.post("/solves/estimate", response=Estimate)
def estimate_solve(request: SignedRequest, order: Order) -> dict[str, int]:
    """The memory that a spot needs. It is refused as it would be by `POST /solves`."""
    with allowance(request):
        return {"memory": order.memory()}


@router.post("/solves", response=Standing)
def start_solve(request: SignedRequest, order: Order) -> Solve:
    with allowance(request):
        return solves.start(request.auth, order, order.memory(), solves.origin(request))


@router.post("/solves/upload", response=Standing)
def upload_solution(request: SignedRequest, file: File[UploadedFile]) -> Solve:
    with allowance(request):
        return solves.keep(request.auth, *solves.read_upload(request, file), solves.origin(request))


@router.get("/solves", response=list[Standing])
def list_solves(request: SignedRequest) -> list[Solve]:
    return solves.own(request.auth)


@router.get("/solves/{uuid:solve_id}", response=Standing)
def read_solve(request: SignedRequest, solve_id: UUID) -> Solve:
    """Ask again until `stage` is `done` or `failed`."""
    return _found(request, solve_id)


@router.delete("/solves/{uuid:solve_id}", response={204: None})
def delete_solve(request: SignedRequest, solve_id: UUID) -> HttpResponse:
    _found(request, solve_id).delete()
    return HttpResponse(status=204)


@router.post("/solves/{uuid:solve_id}/stop", response=Standing)
def stop_solve(request: SignedRequest, solve_id: UUID) -> Solve:
    """One that has begun keeps what it has."""
    solves.stop(_found(request, solve_id))
    return _found(request, solve_id)


@router.get("/solves/{uuid:solve_id}/spot", response=Order)
def read_spot(request: SignedRequest, solve_id: UUID) -> Order:
    return _found(request, solve_id).spot


@router.get("/hands/{int:hand_id}/spot", response=Order)
def spot_of_hand(request: SignedRequest, hand_id: int, street: Literal["flop", "turn", "river"]) -> Order:
    """A heads-up street of one of your kept hands, with the coach's ranges, as `POST /solves` takes it."""
    entry = own_entry(request, hand_id)
    with allowance(request):
        heads_up = starting_points.street_of(open_view(request.auth, entry), street)
        return starting_points.order_for(heads_up, entry.currency)


@router.get("/solves/{uuid:solve_id}/node", response=dict[str, Any])
def read_node(
    request: SignedRequest,
    solve_id: UUID,
    line: Annotated[str, Query(max_length=2000)] = "",
    player: Side | None = None,
) -> dict[str, Any]:
    """Strategy, value and equity after a line such as `check, bet 100, call, 2s`. By default, the player to act's."""
    from msgspec import to_builtins

    from sidepot.solver.study.strategy_grid import chart

    solve = _found(request, solve_id)
    with allowance(request), solves.reading(request.auth, solve, later_streets=methods.deals_a_card(line)) as solution:
        return dict(to_builtins(chart(solution, line, player)))


@router.get("/solves/{uuid:solve_id}/file")
def download_solution(request: SignedRequest, solve_id: UUID) -> FileResponse:
    """As `sidepot solve --load` and `Solution.load` read it."""
    solves.require_open(request.auth, solve := _found(request, solve_id))
    name = f"{slugify(solve.spot.name) or slugify(solve.spot.board)}.solution"
    return download(files.pieces(solve), name, "application/zip")


@router.get("/solves/{uuid:solve_id}/play", response=dict[str, Any])
def read_bout(request: SignedRequest, solve_id: UUID) -> dict[str, Any]:
    """Your hand against the solution, and your totals."""
    with _sparring(request, solve_id) as sparring:
        return sparring.seen()


@router.post("/solves/{uuid:solve_id}/play", response=dict[str, Any])
def deal_bout(request: SignedRequest, solve_id: UUID, new: NewBout) -> dict[str, Any]:
    """Deal each player a hand from their range."""
    with _sparring(request, solve_id) as sparring:
        sparring.deal(new.side)
        return sparring.seen()


@router.post("/solves/{uuid:solve_id}/play/actions", response=dict[str, Any])
def act_in_bout(request: SignedRequest, solve_id: UUID, move: BoutAction) -> dict[str, Any]:
    """The last of the hand's `verdicts` has the value that this choice lost."""
    with _sparring(request, solve_id) as sparring:
        sparring.act(move.version, move.action)
        return sparring.seen()


@contextmanager
def _sparring(request: SignedRequest, solve_id: UUID) -> Iterator[Sparring]:
    solve = _found(request, solve_id)
    with allowance(request), solves.reading(request.auth, solve) as solution:
        yield Sparring(solve, solution)


def _found(request: SignedRequest, solve_id: UUID) -> Solve:
    if (solve := solves.find(request.auth, solve_id)) is None:
        raise HttpError(404, "you have no such solve")
    return solve
