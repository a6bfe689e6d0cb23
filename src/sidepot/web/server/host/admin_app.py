from django.contrib.admin.apps import AdminConfig


class Admin(AdminConfig):
    default_site = "sidepot.web.server.host.site.RoomAdminSite"
