from django.contrib import admin
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.views.decorators.cache import never_cache

from sidepot.web.api import api, no_route
from sidepot.web.play.table.models import StoredTable


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        StoredTable.objects.exists()
    except DatabaseError:
        return HttpResponse("the database does not answer\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


_APPS = (
    "sidepot.web.people.accounts",
    "sidepot.web.people.appearance",
    "sidepot.web.play.bankroll",
    "sidepot.web.play.tournaments",  # before `friends`, since it takes some of its links
    "sidepot.web.play.friends",  # before `table`, since it takes some of its addresses
    "sidepot.web.play.leaderboard",
    "sidepot.web.play.learn",
    "sidepot.web.play.lobby",
    "sidepot.web.play.notes",
    "sidepot.web.play.saves",
    "sidepot.web.study.calculator",
    "sidepot.web.study.home",
    "sidepot.web.play.table",
    "sidepot.web.study.notepad",
    "sidepot.web.study.imports",
    "sidepot.web.study.progress",
    "sidepot.web.study.tracker",
    "sidepot.web.study.review",
    "sidepot.web.study.drills",
    "sidepot.web.study.course",
    "sidepot.web.study.solver",
    "sidepot.web.study.reports",
    "sidepot.web.study.charts",
)

urlpatterns = [
    # Routes are tried in order, and every action is one of these.
    path("api/", no_route),
    path("api/", api.urls),
    path("api/<path:rest>", no_route),
    *(path("", include(f"{app}.urls")) for app in _APPS),
    path("admin/", admin.site.urls),
    path("healthz", health),
]

handler500 = "sidepot.web.server.host.outages.server_error"
