"""How large and how deep a request may be."""

import json
from typing import Any

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from ninja.parser import Parser
from waitress.channel import HTTPChannel
from waitress.task import ErrorTask

from sidepot.errors import InvalidError
from sidepot.web.core.middleware import POLICY, Handler
from sidepot.web.core.refusals import TooLargeError, refuse, sentence, wants_json

LARGEST_BODY = 2**20
DEEPEST = 8
MOST_VALUES = 1000
_UPLOADS = ("/imports", "/api/imports", "/solver/upload", "/api/solves/upload")


def small_requests(respond: Handler) -> Handler:
    """The server lets in a body as large as an import, which no other route has a use for."""
    HTTPChannel.error_task_class = _Oversized

    def checked(request: HttpRequest) -> HttpResponse:
        most = settings.LARGEST_REQUEST if request.path_info in _UPLOADS else LARGEST_BODY
        if (length := request.META.get("CONTENT_LENGTH", "")).isdecimal() and int(length) > most:
            return refuse(request, _too_large(request.path_info))
        return respond(request)

    return checked


class _Oversized(ErrorTask):
    """waitress refuses a body over its limit unread, before Django hears of it. This puts that in the room's words."""

    def execute(self) -> None:
        request: Any = self.request
        if request.error.code != 413:
            return super().execute()
        error = _too_large(request.path)
        if wants_json(request.path, request.headers.get("ACCEPT", "")):
            kind, text = "application/json", json.dumps({"detail": str(error)})
        else:
            kind, text = "text/html; charset=utf-8", render_to_string("refused.html", {"why": sentence(error)})
        self.status, self.content_length = "413 Content Too Large", len(body := text.encode())
        self.response_headers = [("Content-Type", kind), ("Content-Security-Policy", POLICY), ("Connection", "close")]
        self.close_on_finish = True
        return self.write(body)


class SmallJson(Parser):
    """Unlike Python's own, it also refuses NaN and lone surrogates."""

    def parse_body(self, request: HttpRequest) -> Any:
        try:
            body = msgspec.json.decode(request.body.decode("utf-8-sig"))
        except RecursionError:
            raise InvalidError(f"it is nested more than {DEEPEST} deep") from None
        level, count = [body], 0
        for _ in range(DEEPEST + 1):
            lists = [
                each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list)
            ]
            if not lists:
                return body
            if (count := count + sum(map(len, lists))) > MOST_VALUES:
                raise InvalidError(f"it has more than {MOST_VALUES:,} values")
            level = [value for values in lists for value in values]
        raise InvalidError(f"it is nested more than {DEEPEST} deep")


def _too_large(path: str) -> TooLargeError:
    most = settings.LARGEST_UPLOAD if path in _UPLOADS else LARGEST_BODY
    return TooLargeError(f"what you sent is over the limit of {most // 2**20} MB, so nothing was changed")
