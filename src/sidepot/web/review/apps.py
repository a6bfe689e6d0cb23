from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "sidepot.web.review"

    def ready(self) -> None:
        from sidepot.web.notepad.keeping import hand_kept
        from sidepot.web.review import grading

        hand_kept.connect(grading.on_hand_kept)
