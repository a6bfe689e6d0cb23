from django.urls import path

from sidepot.web.play.learn import views

urlpatterns = [path("rules", views.rules, name="rules"), path("demo", views.demo, name="demo")]
