from django.urls import path

from sidepot.web.notepad import views

app_name = "notepad"
urlpatterns = [
    path("hands", views.hands, name="list"),
    path("hands/<int:entry_id>", views.replayer, name="hand"),
]
