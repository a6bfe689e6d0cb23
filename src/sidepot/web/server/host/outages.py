"""Answers a request that a full disk or a missing database has stopped. Once that is mended, the next one works."""

import logging
import sys
import time

from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.log import log_response
from django.views import defaults

from sidepot.web.core.faults import Fault, fault_behind, own_words
from sidepot.web.core.refusals import wants_json

_log = logging.getLogger(__name__)

_QUIET_SECONDS = 60  # every open table asks again and again
_quiet_until: dict[Fault, float] = {}


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`. Unlike a middleware, it also hears of what goes wrong in the other middleware."""
    error = sys.exception()
    if error is None or (fault := fault_behind(error)) is None:
        return defaults.server_error(request)
    _tell_host(fault, error)
    if not connection.in_atomic_block:
        connection.close()
    if wants_json(request.path, request.headers.get("Accept", "")):
        response: HttpResponse = JsonResponse({"detail": f"{fault.what}: nothing is lost, so try again shortly"})
    else:
        # Without the request, which would have the page look its user up.
        again = request.build_absolute_uri() if request.method == "GET" else ""
        response = HttpResponse(render_to_string("host/outage.html", {"what": fault.what, "again": again}))
    response.status_code = 503
    response["Retry-After"], response["Cache-Control"] = "5", "no-store"
    # Django logs a response once only, and would add a traceback.
    log_response("%s", fault.what, response=response, request=request, level="debug")
    return response


def _tell_host(fault: Fault, error: BaseException) -> None:
    if (now := time.monotonic()) >= _quiet_until.get(fault, now):
        _quiet_until[fault] = now + _QUIET_SECONDS
        _log.error("%s (%s). %s", fault.what, own_words(error), fault.cure)
