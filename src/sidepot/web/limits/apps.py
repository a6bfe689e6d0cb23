from django.apps import AppConfig
from django.core.signals import request_started

from sidepot.web.middleware import mend_content_type


class LimitsConfig(AppConfig):
    name = "sidepot.web.limits"

    def ready(self) -> None:
        request_started.connect(mend_content_type)
