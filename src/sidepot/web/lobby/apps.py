from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "sidepot.web.lobby"

    def ready(self) -> None:
        from sidepot.web.accounts import traces
        from sidepot.web.lobby.models import LastChoices

        traces.trifle(LastChoices)
