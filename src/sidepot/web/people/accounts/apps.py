from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "sidepot.web.people.accounts"

    def ready(self) -> None:
        from sidepot.web.core.limits import sweeping
        from sidepot.web.people.accounts import absence, throttle, traces
        from sidepot.web.people.accounts.models import Token

        sweeping.due.connect(throttle.forget_old)
        sweeping.due.connect(absence.erase_absent_guests)
        traces.trifle(Token)
