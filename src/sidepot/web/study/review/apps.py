from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "sidepot.web.study.review"

    def ready(self) -> None:
        from sidepot.web.study.notepad.keeping import hand_kept
        from sidepot.web.study.review import grading

        hand_kept.connect(grading.on_hand_kept)
