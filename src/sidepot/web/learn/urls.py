from django.urls import path

from sidepot.web.learn import views

urlpatterns = [path("rules", views.rules, name="rules"), path("demo", views.demo, name="demo")]
