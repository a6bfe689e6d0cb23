from django.urls import path, re_path

from sidepot.web.study.notepad.pages import hands, opponents
from sidepot.web.study.notepad.rivals import KEY

app_name = "notepad"
urlpatterns = [
    path("hands", hands.hands, name="list"),
    path("hands/export", hands.export, name="export"),
    path("hands/<int:entry_id>", hands.replayer, name="hand"),
    path("hands/<int:entry_id>/note", hands.note, name="note"),
    path("hands/<int:entry_id>/export", hands.export_one, name="export-hand"),
    path("opponents", opponents.everyone, name="opponents"),
    re_path(rf"^opponents/(?P<key>{KEY})\Z", opponents.one, name="opponent"),
]
