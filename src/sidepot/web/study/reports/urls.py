from django.urls import path

from sidepot.web.study.reports import views

app_name = "reports"
urlpatterns = [
    path("solver/reports", views.home, name="home"),
    path("solver/reports/new", views.new, name="new"),
    path("solver/reports/estimate", views.estimate, name="estimate"),
    path("solver/reports/<uuid:report_id>", views.report, name="report"),
    path("solver/reports/<uuid:report_id>/open", views.open_flop, name="open"),
    path("solver/reports/<uuid:report_id>/stop", views.stop, name="stop"),
    path("solver/reports/<uuid:report_id>/resume", views.resume, name="resume"),
    path("solver/reports/<uuid:report_id>/delete", views.delete, name="delete"),
]
