from django.urls import path

from sidepot.web.study.charts import views

app_name = "charts"
urlpatterns = [
    path("charts", views.home, name="home"),
]
