from django.urls import path

from sidepot.web.play.saves import views

urlpatterns = [
    path("saves", views.saves, name="saves"),
    path("tables/<uuid:table_id>/save", views.save, name="save"),
    path("saves/<uuid:save_id>/load", views.load, name="load-save"),
    path("saves/<uuid:save_id>/rename", views.rename, name="rename-save"),
    path("saves/<uuid:save_id>/delete", views.delete, name="delete-save"),
    path("saves/<uuid:save_id>/download", views.download, name="download-save"),
]
