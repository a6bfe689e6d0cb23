from django.urls import path

from sidepot.web.people.accounts import export, joining, views

urlpatterns = [
    path("register", joining.register, name="register"),
    path("sign-in", joining.sign_in, name="sign-in"),
    path("sign-out", joining.sign_out, name="sign-out"),
    path("reset", joining.forgot, name="forgot-password"),
    path("reset/<uidb64>/<token>", joining.NewPassword.as_view(), name="new-password"),
    path("account", views.account, name="account"),
    path("account/password", views.change_password, name="change-password"),
    path("account/token", views.token, name="api-token"),
    path("account/export", export.send, name="export-account"),
    path("account/delete", views.delete, name="delete-account"),
]
