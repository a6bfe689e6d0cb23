from django.urls import path

from sidepot.web.study.progress import views

app_name = "progress"
urlpatterns = [
    path("progress", views.progress, name="home"),
    path("progress/bots", views.bots, name="bots"),
    path("tables/<uuid:table_id>/statistics", views.at_table, name="table"),
]
