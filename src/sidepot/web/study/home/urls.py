from django.urls import path
from django.views.generic import TemplateView

from sidepot.web.study.home import views

urlpatterns = [
    path("study", TemplateView.as_view(template_name="study/home.html"), name="study"),
    path("equity", views.calculator_page, name="equity"),
    path("equity/range", views.read_range, name="equity-range"),
    path("equity/answer", views.answer, name="equity-answer"),
]
