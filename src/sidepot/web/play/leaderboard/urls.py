from django.urls import path

from sidepot.web.play.leaderboard import views

urlpatterns = [path("leaderboard", views.page, name="leaderboard")]
