from django.apps import AppConfig
from django.db.models import Q


class DrillsConfig(AppConfig):
    name = "sidepot.web.study.drills"

    def ready(self) -> None:
        from sidepot.web.people.accounts.absence import traces
        from sidepot.web.study.drills import practice
        from sidepot.web.study.drills.models import Question
        from sidepot.web.study.review.grading import hand_graded

        hand_graded.connect(practice.on_hand_graded)
        traces.trifle(Question, unless=Q(answered__isnull=False))
