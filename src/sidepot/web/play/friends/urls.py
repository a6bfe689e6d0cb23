from django.urls import path, register_converter
from django.urls.converters import UUIDConverter

from sidepot.web.play.friends import views
from sidepot.web.play.friends.models import ID_PATTERN


class _SharedId(UUIDConverter):
    regex = ID_PATTERN


register_converter(_SharedId, "shared")

app_name = "friends"
urlpatterns = [
    path("friends", views.new_table, name="new"),
    path("join/<str:code>", views.join, name="join"),
    path("tables/<shared:table_id>", views.page, name="table"),
    path("tables/<uuid:table_id>/invitation", views.invitation, name="invitation"),
    path("tables/<uuid:table_id>/sheet", views.sheet_page, name="sheet"),
]
