from django.apps import AppConfig
from django.db.models import Q


class DrillsConfig(AppConfig):
    name = "sidepot.web.drills"

    def ready(self) -> None:
        from sidepot.web.accounts import traces
        from sidepot.web.drills import practice
        from sidepot.web.drills.models import Question
        from sidepot.web.review.grading import hand_graded

        hand_graded.connect(practice.on_hand_graded)
        traces.trifle(Question, unless=Q(answered__isnull=False))
