from django.apps import AppConfig


class NotesConfig(AppConfig):
    name = "sidepot.web.play.notes"

    def ready(self) -> None:
        from sidepot.web.play.notes import notebooks
        from sidepot.web.play.table import games, hand_ended

        games.reputation_wanted.connect(notebooks.reputation)
        hand_ended.subscribe(hand_ended.WriteOrder.BOTS_NOTES, notebooks.on_hand_ended)
