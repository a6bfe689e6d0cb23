from django.urls import path
from django.views.generic import TemplateView

urlpatterns = [path("saves", TemplateView.as_view(template_name="page.html"), name="saves")]
