from django.urls import path, register_converter
from django.urls.converters import StringConverter

from sidepot.web.play.tournaments.models import CODE_LENGTH
from sidepot.web.play.tournaments.pages import lobby, opening, results, sit_and_gos


class _Code(StringConverter):
    regex = f"[a-zA-Z0-9]{{{CODE_LENGTH}}}"


register_converter(_Code, "tournament_code")

app_name = "tournaments"
urlpatterns = [
    path("tournaments", opening.home, name="home"),
    path("tournaments/new", opening.custom, name="custom"),
    path("tournaments/results", results.page, name="results"),
    path("tournaments/<uuid:tournament_id>", lobby.page, name="lobby"),
    path("tournaments/<uuid:tournament_id>/commands", lobby.ask, name="ask"),
    path("join/<tournament_code:code>", opening.join, name="join"),
    path("ranked/sit-and-gos", sit_and_gos.page, name="ranked"),
    path("ranked/sit-and-gos/buy-in", sit_and_gos.buy_in, name="buy-in"),
]
