from uuid import UUID

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from sidepot.rules.action import FACES
from sidepot.web.people.accounts.access import owner
from sidepot.web.play.table import games
from sidepot.web.play.table.answers import describe
from sidepot.web.play.table.roster import opponents_for


@never_cache
def page(request: HttpRequest, table_id: UUID) -> HttpResponse:
    place = games.look(owner(request), table_id)
    if place.closed and not place.sitting.game_over:  # cashed out
        messages.info(request, "You have cashed out of that game.")
        return redirect("ranked")
    table = msgspec.to_builtins(describe(place, for_page=True))
    game, seats = place.sitting.table.game, len(place.sitting.players)
    offer = {"opponents": opponents_for(game, seats), "faces": FACES, "draws": game.draws}
    context = {"table": table, "table_id": table_id, "ranked": place.ranked}
    return render(request, "table/table.html", context | offer)
