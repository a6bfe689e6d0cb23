from django.urls import path

from sidepot.web.study.course import views

app_name = "course"
urlpatterns = [
    path("learn", views.home, name="home"),
    path("learn/words", views.words, name="words"),
    path("learn/<slug:lesson>", views.idea, name="lesson"),
    path("learn/<slug:lesson>/questions", views.questions, name="questions"),
    path("learn/<slug:lesson>/again", views.again, name="again"),
]
