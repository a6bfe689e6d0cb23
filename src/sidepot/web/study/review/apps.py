from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "sidepot.web.study.review"

    def ready(self) -> None:
        from sidepot.web.core.limits import sweeping
        from sidepot.web.play.table import hand_ended
        from sidepot.web.study.review import grading, outdated

        hand_ended.subscribe(hand_ended.WriteOrder.GRADING, grading.on_hand_ended)
        sweeping.due.connect(outdated.regrade_some)
