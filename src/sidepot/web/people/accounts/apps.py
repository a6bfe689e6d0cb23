from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "sidepot.web.people.accounts"

    def ready(self) -> None:
        from sidepot.web.core.limits import sweeping
        from sidepot.web.people.accounts.absence import erasing, traces
        from sidepot.web.people.accounts.models import Token
        from sidepot.web.people.accounts.sign_in import throttle

        sweeping.due.connect(throttle.forget_old)
        sweeping.due.connect(erasing.erase_absent_guests)
        traces.trifle(Token)
