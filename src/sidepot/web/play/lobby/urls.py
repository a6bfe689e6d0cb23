from django.urls import path

from sidepot.web.play.lobby import views

urlpatterns = [
    path("", views.home, name="home"),
    path("play", views.play, name="play"),
    path("new", views.new_game, name="new-game"),
    path("continue", views.unfinished, name="continue"),
    path("tables/<uuid:table_id>/discard", views.discard, name="discard"),
    path("about", views.about, name="about"),
]
