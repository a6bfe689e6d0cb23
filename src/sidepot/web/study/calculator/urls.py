from django.urls import path

from sidepot.web.study.calculator import icm, views

urlpatterns = [
    path("equity", views.calculator_page, name="equity"),
    path("equity/range", views.read_range, name="equity-range"),
    path("equity/answer", views.answer, name="equity-answer"),
    path("icm", icm.icm_page, name="icm"),
]
