from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from sidepot.web.accounts.models import User
from sidepot.web.table import games
from sidepot.web.table.schemas import describe


@never_cache
def page(request: HttpRequest, table_id: UUID) -> HttpResponse:
    if not isinstance(request.user, User):
        raise Http404
    table = describe(games.look(request.user, table_id), for_page=True)
    return render(request, "table/table.html", {"table": table.model_dump(mode="json")})
