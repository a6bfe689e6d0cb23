from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class CourseConfig(AppConfig):
    name = "sidepot.web.study.course"

    def ready(self) -> None:
        from sidepot.web.study.course import records

        user_logged_in.connect(records.on_sign_in)
