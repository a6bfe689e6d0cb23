from django.urls import path
from django.views.generic import TemplateView

from sidepot.web.lobby import views

urlpatterns = [
    path("", views.home, name="home"),
    path("play", views.play, name="play"),
    path("new", views.new_game, name="new-game"),
    path("about", TemplateView.as_view(template_name="lobby/about.html"), name="about"),
    path("rules", views.rules, name="rules"),
]
