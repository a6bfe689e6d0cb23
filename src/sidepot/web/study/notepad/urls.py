from django.urls import path, re_path

from sidepot.web.study.notepad import opponents, views
from sidepot.web.study.notepad.rivals import KEY

app_name = "notepad"
urlpatterns = [
    path("hands", views.hands, name="list"),
    path("hands/export", views.export, name="export"),
    path("hands/<int:entry_id>", views.replayer, name="hand"),
    path("hands/<int:entry_id>/note", views.note, name="note"),
    path("hands/<int:entry_id>/export", views.export_one, name="export-hand"),
    path("opponents", opponents.everyone, name="opponents"),
    re_path(rf"^opponents/(?P<key>{KEY})\Z", opponents.one, name="opponent"),
]
