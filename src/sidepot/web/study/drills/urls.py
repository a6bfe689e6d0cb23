from django.urls import path

from sidepot.web.study.drills import views

app_name = "drills"
urlpatterns = [
    path("drills", views.home, name="home"),
    path("drills/spot", views.own_spot, name="spot"),
    path("drills/trainer", views.trainer, name="trainer"),
    path("drills/leak/<str:leak>", views.start_leak, name="leak"),
    path("drills/start/<str:drill>", views.start, name="start"),
    path("drills/<uuid:question_id>", views.question, name="question"),
    path("drills/<uuid:question_id>/play", views.play_on, name="play-on"),
]
