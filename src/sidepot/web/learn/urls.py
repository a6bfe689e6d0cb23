from django.urls import path
from django.views.generic import TemplateView

urlpatterns = [path(name, TemplateView.as_view(template_name="page.html"), name=name) for name in ("rules", "demo")]
