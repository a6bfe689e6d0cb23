from django.urls import path

from sidepot.web.study.review import views

app_name = "review"
urlpatterns = [
    path("tables/<uuid:table_id>/review", views.game, name="game"),
    path("tables/<uuid:table_id>/review/<int:number>", views.numbered_hand, name="numbered"),
    path("leaks/<str:leak>/chart", views.leak_chart, name="leak-chart"),
    path("hands/<int:entry_id>/review", views.hand, name="hand"),
    path("hands/<int:entry_id>/review/<int:event>", views.retry, name="retry"),
    path("hands/<int:entry_id>/review/<int:event>/chart", views.chart, name="chart"),
    path("hands/<int:entry_id>/review/<int:event>/play", views.play_on, name="play-on"),
]
