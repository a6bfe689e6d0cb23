"""The way in and out: register, sign in, sign out, and a forgotten password."""

from typing import Any

from axes.utils import reset as unlock
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.hashers import make_password
from django.contrib.auth.views import PasswordResetConfirmView
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from sidepot.web.core.limits import quotas
from sidepot.web.people.accounts import belongings, mail
from sidepot.web.people.accounts.access import has_account
from sidepot.web.people.accounts.forms import TAKEN, ForgotForm, NewPasswordForm, RegisterForm, SignInForm
from sidepot.web.people.accounts.models import SUSPENDED, Attempt, User
from sidepot.web.people.accounts.sign_in import throttle


@never_cache
def register(request: HttpRequest) -> HttpResponse:
    if has_account(request):
        return redirect(_next(request) or "account")
    if not settings.SIGN_UPS:
        return render(request, "accounts/closed.html", status=403)
    form = RegisterForm(request.POST if request.method == "POST" else None)
    if form.is_bound:
        if throttle.too_many(request, Attempt.Kind.REFUSED, Attempt.Kind.REGISTERED):
            return throttle.wait(request, "registration")
        guest = _guest(request)
        if form.is_valid() and (user := _enrol(form, guest)):
            throttle.note(request, Attempt.Kind.REGISTERED)
            if guest and guest.pk == user.pk:
                request.user = user
                update_session_auth_hash(request, user)
                request.session.set_expiry(None)  # a guest's has a length of its own
            login(request, user, backend=settings.AUTHENTICATION_BACKENDS[-1])
            kept = ", and your games are in it" if guest else ""
            messages.success(request, f"Welcome, {user.username}. Your account is ready{kept}.")
            return redirect(_next(request) or "home")
        faults = (f"{field} {error.code}" for field, errors in form.errors.as_data().items() for error in errors)
        throttle.note(request, Attempt.Kind.REFUSED, faults)
    return render(request, "accounts/register.html", {"form": form, "next": _next(request)})


def _enrol(form: RegisterForm, guest: User | None) -> User | None:
    """A guest's own row becomes the account, so that every game stays theirs."""
    hashed = make_password(form.cleaned_data["password"])
    try:
        with transaction.atomic():
            still_guest = guest and User.objects.select_for_update().filter(pk=guest.pk, is_guest=True).first()
            user = still_guest or User()
            form.fill(user)
            user.username, user.password, user.is_guest = form.cleaned_data["username"], hashed, False
            user.save()
    except IntegrityError:
        form.add_error("username", ValidationError(TAKEN, code="taken"))
        return None
    return user


@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" and has_account(request):
        return redirect(_next(request) or "home")
    form = SignInForm(request, request.POST if request.method == "POST" else None)
    if form.is_bound:
        quotas.PASSWORDS.spend(request)
    if form.is_valid():
        user, guest = form.user, _guest(request)
        if guest:
            belongings.adopt(guest, user)
        login(request, user)
        messages.success(request, f"You are signed in as {user.username}.")
        return redirect(_next(request) or "home")
    return render(request, "accounts/sign_in.html", {"form": form, "next": _next(request)})


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    logout(request)
    messages.success(request, "You are signed out.")
    return redirect("home")


@never_cache
def forgot(request: HttpRequest) -> HttpResponse:
    if not mail.is_set_up():
        return render(request, "accounts/ask_host.html")
    form = ForgotForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/forgot.html", {"form": form})
    if throttle.too_many(request, Attempt.Kind.RESET):
        return throttle.wait(request, "reset")
    throttle.note(request, Attempt.Kind.RESET)
    mail.post(map(_answer_to_reset, User.objects.known_as(form.cleaned_data["username"]).exclude(email_fingerprint="")))
    messages.success(request, "If there is such an account, an e-mail is on its way. If none comes, ask the host.")
    return redirect("sign-in")


def _answer_to_reset(user: User) -> EmailMessage:
    if not user.is_active:
        return mail.letter(user, "Your sidepot account is suspended", "accounts/suspended.txt")
    return mail.letter(user, "Reset your sidepot password", "accounts/reset.txt", link=mail.reset_link(user))


class NewPassword(PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "accounts/new_password.html"
    success_url = reverse_lazy("sign-in")

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._suspended() or super().get(request, *args, **kwargs)

    def _suspended(self) -> HttpResponse | None:
        """Only a good link gets this far."""
        if isinstance(self.user, User) and not self.user.is_active:
            return render(self.request, "refused.html", {"why": SUSPENDED}, status=403)
        return None

    def form_valid(self, form: Any) -> HttpResponse:
        if refusal := self._suspended():
            return refusal
        unlock(username=form.user.username)
        form.user.tokens.all().delete()
        messages.success(self.request, "Your password is changed. Sign in with it.")
        return super().form_valid(form)


def _guest(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) and request.user.is_guest else None


def _next(request: HttpRequest) -> str:
    """Where the visitor was going, if that is a page of this room."""
    url = request.POST.get("next") or request.GET.get("next", "")
    ours = url.startswith("/") and url.isprintable() and url_has_allowed_host_and_scheme(url, allowed_hosts=None)
    return url if ours and not url.startswith(reverse("sign-out")) else ""
