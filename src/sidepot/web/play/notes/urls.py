from django.urls import path

from sidepot.web.play.notes import views

urlpatterns = [path("notes", views.page, name="notes"), path("notes/reset", views.reset, name="reset-notes")]
