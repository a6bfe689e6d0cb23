from django.apps import AppConfig


class NotepadConfig(AppConfig):
    name = "sidepot.web.notepad"

    def ready(self) -> None:
        from sidepot.web.accounts import traces
        from sidepot.web.notepad.models import Entry, Notepad

        traces.trifle(Notepad)
        traces.plentiful(lambda user: Entry.objects.filter(user=user))
