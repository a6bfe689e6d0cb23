from django.apps import AppConfig


class NotepadConfig(AppConfig):
    name = "sidepot.web.study.notepad"

    def ready(self) -> None:
        from sidepot.web.people.accounts.absence import traces
        from sidepot.web.study.notepad.models import Entry, Notepad

        traces.trifle(Notepad)
        traces.plentiful(lambda user: Entry.objects.filter(user=user))
