from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "sidepot.web.play.lobby"

    def ready(self) -> None:
        from sidepot.web.people.accounts.absence import traces
        from sidepot.web.play.lobby.models import LastChoices

        traces.trifle(LastChoices)
