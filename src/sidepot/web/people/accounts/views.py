"""A user's own account: details, password, token, and their data."""

from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from sidepot.web.people.accounts import admins, belongings, guests, mail
from sidepot.web.people.accounts.access import member, registered
from sidepot.web.people.accounts.forms import AccountForm, ChangePasswordForm, ConfirmForm


@never_cache
def account(request: HttpRequest) -> HttpResponse:
    if request.method == "GET" and not request.user.is_authenticated:
        return render(request, "accounts/stranger.html")
    user = member(request)
    if user.is_guest:
        return render(request, "accounts/guest.html")
    form, former_address = AccountForm(request, user), user.email
    if form.is_valid():
        user.save(update_fields=form.fill(user))
        mail.tell_former_address(user, former_address)
        messages.success(request, "Your details are saved.")
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form})


@never_cache
@registered
def change_password(request: HttpRequest) -> HttpResponse:
    user = member(request)
    form = ChangePasswordForm(request, user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save(commit=False).save(update_fields=["password"])
        update_session_auth_hash(request, user)
        messages.success(request, "Your password is changed, and your other browsers are signed out.")
        return redirect("account")
    return render(request, "accounts/change_password.html", {"form": form})


@never_cache
@registered
def token(request: HttpRequest) -> HttpResponse:
    user, made = member(request), ""
    if request.method == "POST":
        with transaction.atomic():
            user.tokens.all().delete()
            made = "" if "revoke" in request.POST else guests.issue_token(user)
    return render(request, "accounts/token.html", {"token": made, "current": user.tokens.first()})


@never_cache
def delete(request: HttpRequest) -> HttpResponse:
    user, posted = member(request), request.method == "POST"
    if admins.would_leave_none([user]):
        return render(request, "refused.html", {"why": admins.NEEDED}, status=409)
    form = None if user.is_guest else ConfirmForm(request, request.POST if posted else None)
    if posted and (form is None or form.is_valid()):
        logout(request)
        belongings.erase(user)
        messages.success(request, "Your account and everything in it are deleted.")
        return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})
