"""The JSON API. Every refusal is `{"detail": "a sentence"}`."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import ValidationError

from sidepot.errors import SidepotError
from sidepot.web.accounts import api as accounts
from sidepot.web.imports import api as imports
from sidepot.web.notepad import api as notepad
from sidepot.web.notes import api as notes
from sidepot.web.progress import api as progress
from sidepot.web.review import api as review
from sidepot.web.review.limits import status_of
from sidepot.web.solver import api as solver
from sidepot.web.table import api as table
from sidepot.web.table.games import StaleError

api = NinjaAPI(
    title="sidepot",
    description="Play poker against bots. Get a token from `POST /api/guests` and send it as a bearer token.",
    auth=[accounts.BearerToken(), accounts.BrowserSession()],
    docs_url=None,
)
api.add_router("", accounts.router)
api.add_router("", table.router)
api.add_router("", review.router)
api.add_router("", notes.router)
api.add_router("", notepad.router)
api.add_router("", progress.router)
api.add_router("", imports.router)
api.add_router("", solver.router)


@api.exception_handler(SidepotError)
def refused(request: HttpRequest, error: SidepotError) -> HttpResponse:
    status = 409 if isinstance(error, StaleError) else status_of(error)
    return api.create_response(request, {"detail": str(error)}, status=status)


@api.exception_handler(ValidationError)
def malformed(request: HttpRequest, error: ValidationError) -> HttpResponse:
    faults = "; ".join(f"{'.'.join(map(str, fault['loc'][2:])) or 'body'}: {fault['msg']}" for fault in error.errors)
    return api.create_response(request, {"detail": faults}, status=422)


@api.exception_handler(Http404)
def missing(request: HttpRequest, error: Http404) -> HttpResponse:
    return api.create_response(request, {"detail": "you have no such table"}, status=404)


@csrf_exempt
def no_route(request: HttpRequest, rest: str = "") -> HttpResponse:
    return api.create_response(request, {"detail": "no such route or table: see /api/openapi.json"}, status=404)
