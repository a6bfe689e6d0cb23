from django.apps import AppConfig

from sidepot.web.core.bot_clock import clock_own_bots


class HostConfig(AppConfig):
    name = "sidepot.web.server.host"

    def ready(self) -> None:
        clock_own_bots()  # `serve` has loaded them by now
