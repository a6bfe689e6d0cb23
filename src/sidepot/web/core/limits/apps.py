from django.apps import AppConfig
from django.core.signals import request_started

from sidepot.web.core.middleware import mend_content_type


class LimitsConfig(AppConfig):
    name = "sidepot.web.core.limits"

    def ready(self) -> None:
        request_started.connect(mend_content_type)
