from django.urls import path
from django.views.generic import TemplateView

_page = TemplateView.as_view(template_name="page.html")
urlpatterns = [path("ranked", _page, name="ranked"), path("shop", _page, name="shop")]
