"""How large and how deep a request may be."""

from typing import Any

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from ninja.parser import Parser

from sidepot.errors import InvalidError
from sidepot.web.core.middleware import Handler
from sidepot.web.core.refusals import TooLargeError, refuse

LARGEST_BODY = 2**20
DEEPEST = 8
MOST_VALUES = 1000
BODY_FAULT = "sidepot.body_fault"  # in the environ: the `OSError` that kept the server from storing a body
_UPLOADS = ("/imports", "/api/imports", "/solver/upload", "/api/solves/upload")


def largest_body(path: str) -> int:
    return int(settings.LARGEST_REQUEST) if path in _UPLOADS else LARGEST_BODY


def small_requests(respond: Handler) -> Handler:
    """The server leaves a larger body unread, and passes on its length."""

    def checked(request: HttpRequest) -> HttpResponse:
        if fault := request.META.get(BODY_FAULT):
            raise fault  # to be put in words, as a full disk is anywhere else
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and int(length) > largest_body(request.path_info):
            return refuse(request, _too_large(request.path_info))
        return respond(request)

    return checked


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
