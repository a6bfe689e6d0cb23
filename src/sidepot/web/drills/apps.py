from django.apps import AppConfig


class DrillsConfig(AppConfig):
    name = "sidepot.web.drills"

    def ready(self) -> None:
        from sidepot.web.drills import practice
        from sidepot.web.review.grading import hand_graded

        hand_graded.connect(practice.on_hand_graded)
