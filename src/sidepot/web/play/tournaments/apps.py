from django.apps import AppConfig
from django.db.models import Q
from django.db.models.signals import post_delete


class TournamentsConfig(AppConfig):
    name = "sidepot.web.play.tournaments"

    def ready(self) -> None:
        from sidepot.web.core.live import clocks
        from sidepot.web.people.accounts.absence import traces
        from sidepot.web.play.friends import tables
        from sidepot.web.play.tournaments import director, storing
        from sidepot.web.play.tournaments.models import Entrance, StoredTournament

        clocks.register(director.CLOCK)
        tables.between_hands.connect(director.walk)
        storing.due_changed.connect(director.on_due_changed)
        post_delete.connect(director.on_entrance_deleted, sender=Entrance)
        post_delete.connect(director.on_tournament_deleted, sender=StoredTournament)
        traces.trifle(Entrance, unless=Q(tournament__started=True, entrant__isnull=False))
