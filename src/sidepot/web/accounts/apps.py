from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "sidepot.web.accounts"

    def ready(self) -> None:
        from sidepot.web.accounts import absence, throttle, traces
        from sidepot.web.accounts.models import Token
        from sidepot.web.limits import sweeping

        sweeping.due.connect(throttle.forget_old)
        sweeping.due.connect(absence.erase_absent_guests)
        traces.trifle(Token)
