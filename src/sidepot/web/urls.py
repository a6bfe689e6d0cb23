from django.contrib import admin
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.views.decorators.cache import never_cache

from sidepot.web.api import api, no_route
from sidepot.web.table.models import Table


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Table.objects.exists()
    except DatabaseError:
        return HttpResponse("the database does not answer\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


_APPS = ("accounts", "appearance", "bankroll", "leaderboard", "learn", "lobby", "notes", "saves", "study", "table")

urlpatterns = [
    # Routes are tried in order, and every action is one of these.
    path("api/", no_route),
    path("api/", api.urls),
    path("api/<path:rest>", no_route),
    *(path("", include(f"sidepot.web.{app}.urls")) for app in _APPS),
    path("", include("sidepot.web.notepad.urls")),
    path("", include("sidepot.web.imports.urls")),
    path("", include("sidepot.web.progress.urls")),
    path("", include("sidepot.web.review.urls")),
    path("", include("sidepot.web.drills.urls")),
    path("", include("sidepot.web.solver.urls")),
    path("admin/", admin.site.urls),
    path("healthz", health),
]

handler500 = "sidepot.web.host.outages.server_error"
