from django.urls import path
from django.views.generic import TemplateView

urlpatterns = [path("study", TemplateView.as_view(template_name="study/home.html"), name="study")]
