from django.apps import AppConfig


class NotepadConfig(AppConfig):
    name = "sidepot.web.study.notepad"

    def ready(self) -> None:
        from sidepot.web.core.limits import sweeping
        from sidepot.web.people.accounts.absence import traces
        from sidepot.web.play.table import hand_ended
        from sidepot.web.study.notepad import keeping, recounting
        from sidepot.web.study.notepad.models import Entry, Notepad

        hand_ended.subscribe(hand_ended.WriteOrder.NOTEPAD, keeping.on_hand_ended)
        hand_ended.cards_shown.connect(keeping.on_cards_shown)
        sweeping.due.connect(recounting.catch_up_all)
        traces.trifle(Notepad)
        traces.plentiful(lambda user: Entry.objects.filter(user=user))
