from django.urls import path

from sidepot.web.study.tracker import views

app_name = "tracker"
urlpatterns = [
    path("tracker", views.home, name="home"),
    path("tracker/statistics", views.statistics, name="statistics"),
    path("tracker/breakdown", views.breakdown, name="breakdown"),
    path("tracker/grid", views.starting_hands, name="grid"),
    path("tracker/sessions", views.sessions, name="sessions"),
    path("tracker/hands", views.hands, name="hands"),
    path("tracker/export", views.export, name="export"),
    path("tracker/grades", views.first_grades, name="grades"),
    path("tracker/prizes", views.give_prizes, name="prizes"),
]
