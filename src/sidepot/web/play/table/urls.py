from django.urls import path

from sidepot.web.play.table import camera, views

urlpatterns = [
    path("tables/<uuid:table_id>", views.page, name="table"),
    path("faces", camera.face_cards, name="face-cards"),
    path("faces/<slug:face>", camera.face_card, name="face-card"),
    path("camera", camera.read_frame, name="camera"),
]
