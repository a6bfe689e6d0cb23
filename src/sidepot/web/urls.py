from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.views.decorators.cache import never_cache

from sidepot.web.api import api, no_route
from sidepot.web.lobby import views as lobby
from sidepot.web.table import views as table
from sidepot.web.table.models import Table


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Table.objects.exists()
    except DatabaseError:
        return HttpResponse("the database does not answer\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


urlpatterns = [
    path("", lobby.home, name="home"),
    path("play", lobby.play, name="play"),
    path("new", lobby.new_game, name="new-game"),
    path("rules", lobby.rules, name="rules"),
    path("tables/<uuid:table_id>", table.page, name="table"),
    path("", include("sidepot.web.study.urls")),
    path("api/", api.urls),
    path("api/<path:rest>", no_route),
    path("healthz", health),
]
