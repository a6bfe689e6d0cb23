from django.urls import path
from django.views.generic import TemplateView

from sidepot.web.study.home.rooms import GROUPS

urlpatterns = [
    path("study", TemplateView.as_view(template_name="study/home.html", extra_context={"groups": GROUPS}), name="study")
]
