from typing import Any
from unicodedata import normalize

from axes.handlers.proxy import AxesProxyHandler
from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.http import HttpRequest

from sidepot.web.core.limits import quotas
from sidepot.web.people.accounts import mail
from sidepot.web.people.accounts.models import SUSPENDED, User
from sidepot.web.people.accounts.passwords import ADVICE

TAKEN = "That username is taken."
_MOST_SHARING = 5  # accounts at one e-mail address that a password is tried on: each try is slow
_NAME = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}


def _real_name(label: str, autocomplete: str) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, max_length=100, widget=widget, required=False, help_text="Optional.")


def _password(label: str, missing: str, autocomplete: str = "new-password", help_text: str = "") -> forms.CharField:
    return forms.CharField(
        label=label,
        max_length=256,
        strip=False,
        help_text=help_text,
        widget=forms.PasswordInput({"autocomplete": autocomplete}),
        error_messages={"required": missing},
    )


def _name_or_address() -> forms.CharField:
    return forms.CharField(
        label="Username or e-mail",
        max_length=254,
        widget=forms.TextInput(_NAME | {"autofocus": True}),
        error_messages={"required": "Enter your username or e-mail address."},
    )


def _confirm(request: HttpRequest, user: User, password: str) -> None:
    """Through the same throttle as signing in."""
    quotas.PASSWORDS.spend(request)
    if not authenticate(request, username=user.username, password=password):
        raise ValidationError("That is not your password.", code="wrong")


def username_field() -> forms.CharField:
    return forms.CharField(
        min_length=3,
        max_length=30,
        help_text="Other players see this, and nothing else about you.",
        widget=forms.TextInput(_NAME),
        validators=[
            RegexValidator(r"\A[A-Za-z0-9_.-]*\Z", "Use only the letters A to Z, digits, and . _ -"),
            RegexValidator(r"(?i)\Aguest-", "Names that start with “guest-” are kept for guests.", inverse_match=True),
        ],
        error_messages={"required": "Choose a username."},
    )


class DetailsForm(forms.Form):
    first_name = _real_name("First name", "given-name")
    last_name = _real_name("Last name", "family-name")
    email = forms.EmailField(
        label="E-mail",
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
        error_messages={"required": "Enter your e-mail address.", "invalid": "That is not an e-mail address."},
    )
    mail_after_restart = forms.BooleanField(label="E-mail me when the room is back after a crash", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not mail.is_set_up():
            del self.fields["mail_after_restart"]

    def fill(self, user: User) -> list[str]:
        """Copy the details to the user, and name the fields."""
        names = [name for name in DetailsForm.base_fields if name in self.cleaned_data]
        for name in names:
            setattr(user, name, self.cleaned_data[name])
        return names


class AccountForm(DetailsForm):
    """Whoever has the e-mail address can reset the password, so a new address takes the password."""

    password = _password("Your password", "", "current-password", "Needed only to change the e-mail address.")
    password.required = False

    field_order = ("first_name", "last_name", "email", "password")

    def __init__(self, request: HttpRequest, user: User) -> None:
        self.request, self.user = request, user
        details = {name: getattr(user, name) for name in DetailsForm.base_fields}
        super().__init__(request.POST if request.method == "POST" else None, initial=details)

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if self.cleaned_data.get("email", self.user.email) != self.user.email:
            if not password:
                raise ValidationError("Enter your password to change the e-mail address.", code="required")
            _confirm(self.request, self.user, password)
        return password


class RegisterForm(DetailsForm):
    username = username_field()
    password = _password("Password", "Choose a password.", help_text=ADVICE)
    password_again = _password("Password again", "Type the password again.")

    field_order = ("username", "email", "password", "password_again", "first_name", "last_name")

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.named(name).exists():
            raise ValidationError(TAKEN, code="taken")
        return name

    def clean(self) -> None:
        password, again = self.cleaned_data.get("password"), self.cleaned_data.get("password_again")
        if not password:
            return
        person = User(username=self.cleaned_data.get("username", ""))
        self.fill(person)
        try:
            validate_password(password, person)
        except ValidationError as error:
            self.add_error("password", error)
        if again and again != password:
            self.add_error("password_again", ValidationError("The two passwords differ.", code="differs"))


class SignInForm(forms.Form):
    """An e-mail address stands for its account's name, so the throttle counts the two as one."""

    username = _name_or_address()
    password = _password("Password", "Enter your password.", "current-password")

    user: User

    def __init__(self, request: Any, *args: Any) -> None:
        self.request = request
        super().__init__(*args)

    def clean(self) -> None:
        if self.errors:
            return
        typed, password = normalize("NFKC", self.cleaned_data["username"]), self.cleaned_data["password"]
        locked_out = False
        for name in self._names_meant(typed, password) or [typed]:
            if isinstance(user := authenticate(self.request, username=name, password=password), User):
                self.user = user
                return
            # axes counts no more failures in a request that it has marked, and each account must get its own.
            locked_out |= self.request.axes_locked_out
            self.request.axes_locked_out = False
        self.request.axes_locked_out = locked_out
        what = "e-mail address" if "@" in typed else "username"
        raise ValidationError(f"That {what} and password don't match.", code="invalid_login")

    def _names_meant(self, typed: str, password: str) -> list[str]:
        """Of accounts that share an address, the password picks one. A wrong one counts against them all."""
        accounts = list(User.objects.known_as(typed).order_by("-is_active", "pk")[:_MOST_SHARING])
        if len(accounts) > 1 or any(not account.is_active for account in accounts):
            for account in accounts:
                unlocked = AxesProxyHandler.is_allowed(self.request, {"username": account.username})
                if unlocked and account.check_password(password):
                    if not account.is_active:
                        raise ValidationError(SUSPENDED, code="inactive")
                    return [account.username]
        return [account.username for account in accounts]


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    new_password1 = _password("New password", "Choose a password.", help_text=ADVICE)
    new_password2 = _password("New password again", "Type the password again.")

    def validate_password_for_user(self, user: Any, password_field_name: str = "") -> None:
        # Django would put a weak password's fault under the second box.
        super().validate_password_for_user(user, "new_password1")


class ConfirmForm(forms.Form):
    password = _password("Your password", "Enter your password.", "current-password")

    def __init__(self, request: Any, *args: Any, **kwargs: Any) -> None:
        self.request = request
        super().__init__(*args, **kwargs)

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        _confirm(self.request, self.request.user, password)
        return password


class ChangePasswordForm(ConfirmForm, NewPasswordForm):
    field_order = ("password", "new_password1", "new_password2")


class ForgotForm(forms.Form):
    username = _name_or_address()
