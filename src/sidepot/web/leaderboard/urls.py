from django.urls import path
from django.views.generic import TemplateView

urlpatterns = [path("leaderboard", TemplateView.as_view(template_name="page.html"), name="leaderboard")]
