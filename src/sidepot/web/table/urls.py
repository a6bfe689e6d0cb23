from django.urls import path

from sidepot.web.table import views

urlpatterns = [path("tables/<uuid:table_id>", views.page, name="table")]
