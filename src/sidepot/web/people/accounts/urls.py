from django.urls import path

from sidepot.web.people.accounts import export, views
from sidepot.web.people.accounts.sign_in import views as sign_in

urlpatterns = [
    path("register", sign_in.register, name="register"),
    path("sign-in", sign_in.sign_in, name="sign-in"),
    path("sign-out", sign_in.sign_out, name="sign-out"),
    path("reset", sign_in.forgot, name="forgot-password"),
    path("reset/<uidb64>/<token>", sign_in.NewPassword.as_view(), name="new-password"),
    path("account", views.account, name="account"),
    path("account/password", views.change_password, name="change-password"),
    path("account/token", views.token, name="api-token"),
    path("account/export", export.send, name="export-account"),
    path("account/delete", views.delete, name="delete-account"),
]
