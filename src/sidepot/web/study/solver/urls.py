from django.urls import path

from sidepot.web.study.solver import decisions, views

app_name = "solver"
urlpatterns = [
    path("solver", views.home, name="home"),
    path("solver/new", views.new, name="new"),
    path("solver/range", views.read_range, name="range"),
    path("solver/estimate", views.estimate, name="estimate"),
    path("solver/upload", views.upload, name="upload"),
    path("solver/<uuid:solve_id>", views.solve, name="solve"),
    path("solver/<uuid:solve_id>/play", views.play, name="play"),
    path("solver/<uuid:solve_id>/exact", views.exact, name="exact"),
    path("solver/<uuid:solve_id>/lock", views.lock, name="lock"),
    path("solver/<uuid:solve_id>/stop", views.stop, name="stop"),
    path("solver/<uuid:solve_id>/delete", views.delete, name="delete"),
    path("hands/<int:entry_id>/review/<int:event>/solve", decisions.from_review, name="from-review"),
    path("tables/<uuid:table_id>/solve", decisions.from_table, name="from-table"),
    path("drills/<uuid:question_id>/solve", decisions.from_drill, name="from-drill"),
]
