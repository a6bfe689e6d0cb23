"""The JSON API. Every refusal is `{"detail": "a sentence"}`."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema

from sidepot.errors import SidepotError
from sidepot.web.core.limits.sizes import SmallJson
from sidepot.web.core.refusals import refuse
from sidepot.web.people.accounts import api as accounts
from sidepot.web.play import api as tables
from sidepot.web.play.notes import api as notes
from sidepot.web.play.table.schemas import Refusal
from sidepot.web.study.imports import api as imports
from sidepot.web.study.notepad import api as notepad
from sidepot.web.study.progress import api as progress
from sidepot.web.study.review import api as review
from sidepot.web.study.solver import api as solver

_MOST_FAULTS = 5


class _Api(NinjaAPI):
    def get_openapi_schema(self, **how: Any) -> OpenAPISchema:
        """Any route can refuse, and all do so alike."""
        schema = super().get_openapi_schema(**how)
        schema.setdefault("components", {}).setdefault("schemas", {})["Refusal"] = Refusal.model_json_schema()
        content = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
        for path in schema["paths"].values():
            for route in path.values():
                for kind, words in (("4XX", "Refused: nothing has changed"), ("503", "Try again shortly")):
                    route["responses"][kind] = {"description": words, "content": content}
        return schema


api = _Api(
    title="sidepot",
    description="Play poker against bots. Get a token from `POST /api/guests` and send it as a bearer token.",
    auth=[accounts.BearerToken(), accounts.BrowserSession()],
    docs_url=None,
    parser=SmallJson(),
)
api.add_router("", accounts.router)
api.add_router("", tables.router)
api.add_router("", review.router)
api.add_router("", notes.router)
api.add_router("", notepad.router)
api.add_router("", progress.router)
api.add_router("", imports.router)
api.add_router("", solver.router)


@api.exception_handler(SidepotError)
def refused(request: HttpRequest, error: SidepotError) -> HttpResponse:
    return refuse(request, error)


@api.exception_handler(AuthenticationError)
def unknown_caller(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    detail = 'send a valid token as "Authorization: Bearer TOKEN": POST /api/guests gives one'
    return JsonResponse({"detail": detail}, status=401, headers={"WWW-Authenticate": "Bearer"})


@api.exception_handler(HttpError)
def turned_away(request: HttpRequest, error: HttpError) -> HttpResponse:
    unread = error.status_code == 400 and error.__cause__  # ninja would not say what is wrong with it
    detail = f"the body can't be read as JSON: {unread}" if unread else str(error)
    return api.create_response(request, {"detail": detail}, status=error.status_code)


@api.exception_handler(ValidationError)
def malformed(request: HttpRequest, error: ValidationError) -> HttpResponse:
    faults = (f"{_field(fault['loc'])}: {fault['msg']}" for fault in error.errors[:_MOST_FAULTS])
    return api.create_response(request, {"detail": "; ".join(faults)}, status=422)


def _field(place: tuple[object, ...]) -> str:
    """A place starts with where it is, such as the query, and then has the name of the view's argument."""
    inner = place[2:] if place[0] == "body" else place[-1:]
    return ".".join(map(str, inner))[:80] or "body"


@api.exception_handler(Http404)
def missing(request: HttpRequest, error: Http404) -> HttpResponse:
    return api.create_response(request, {"detail": str(error) or "you have no such thing"}, status=404)


@csrf_exempt
def no_route(request: HttpRequest, rest: str = "") -> HttpResponse:
    return api.create_response(
        request, {"detail": "no such route, or a malformed id: see /api/openapi.json"}, status=404
    )
