from django.urls import path

from sidepot.web.people.appearance import views

urlpatterns = [
    path("appearance", views.page, name="appearance"),
    path("appearance.css", views.stylesheet, name="appearance-css"),
    path("art/<kind>/<key>.svg", views.picture, name="art"),
]
