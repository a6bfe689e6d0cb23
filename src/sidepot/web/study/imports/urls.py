from django.urls import path

from sidepot.web.study.imports import views

app_name = "imports"
urlpatterns = [
    path("imports", views.home, name="home"),
    path("imports/<uuid:upload_id>/progress", views.progress, name="progress"),
    path("imports/<uuid:upload_id>/refused", views.refused, name="refused"),
    path("imports/<uuid:upload_id>/remove", views.remove, name="remove"),
]
