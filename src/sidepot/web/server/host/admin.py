"""Accounts can be edited. A few other tables can be read, without the fields that can hold a card."""

from typing import TYPE_CHECKING, Any

from axes.admin import AccessFailureLogAdmin
from axes.models import AccessFailureLog, AccessLog
from django import forms
from django.apps import apps
from django.contrib import admin, messages
from django.contrib.auth.models import Group
from django.db import models, transaction
from django.http import HttpRequest
from django.utils.html import format_html

from sidepot.web.people.accounts import admins, belongings, mail
from sidepot.web.people.accounts.forms import TAKEN, username_field
from sidepot.web.people.accounts.models import User
from sidepot.web.play.table.models import StoredTable

if TYPE_CHECKING:
    _Admin = admin.ModelAdmin[Any]
    _Form = forms.ModelForm[User]
else:
    _Admin = admin.ModelAdmin
    _Form = forms.ModelForm

# A host may play too. Decks and hands are stored in fields of these kinds, so no such field is ever shown.
_UNSEEN = (models.JSONField, models.TextField, models.BinaryField)
_READ_ONLY = (
    *("accounts.Attempt", "bankroll.Bankroll", "bankroll.Movement", "host.Restart"),
    *("imports.Upload", "reports.Report", "saves.Save", "solver.Solve"),
)

_GOES_TOO = {
    "games": "table.StoredChair",
    "hands": "notepad.Entry",
    "saves": "saves.Save",
    "imports": "imports.Upload",
    "solves": "solver.Solve",
    "reports": "reports.Report",
}


class UserForm(_Form):
    first_name = forms.CharField(max_length=100, required=False)
    last_name = forms.CharField(max_length=100, required=False)
    email = forms.EmailField(label="E-mail", max_length=254, required=False)
    is_active = forms.BooleanField(label="Active", required=False, initial=True, help_text="Clear it to suspend them.")

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if name != self.instance.username:
            username_field().clean(name)
        if User.objects.named(name).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(TAKEN)
        return name

    def clean(self) -> None:
        super().clean()
        stays = self.cleaned_data.get("is_active") and self.cleaned_data.get("is_superuser")
        if not stays and admins.would_leave_none([self.instance]):
            raise forms.ValidationError(admins.NEEDED)


@admin.register(User)
class UserAdmin(_Admin):
    form = UserForm
    list_display = ("username", "is_guest", "is_active", "is_superuser", "joined", "last_login")
    list_filter = ("is_guest", "is_active", "is_superuser")
    search_fields = ("username",)
    ordering = ("is_guest", "lower_name")
    readonly_fields = ("password_link", "is_guest", "joined", "last_login")
    fields = ("username", "first_name", "last_name", "email", "is_active", "is_superuser", *readonly_fields)

    @admin.display(description="Password")
    def password_link(self, user: User) -> str:
        if user.pk is None:
            return "Save the account, and a link to choose its password appears here."
        if user.is_guest:
            return "Guests have none."
        if not user.is_active:
            return "A suspended account can't be given one."
        return format_html("With this link they can choose one, once, within two hours: {}", mail.reset_link(user))

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if not change:
            obj.set_unusable_password()
        obj.save()
        former = form.initial.get("email") or ""
        transaction.on_commit(lambda: mail.tell_former_address(obj, former, by_host=True))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Counts of what a player would miss, where Django would load and list every row."""
        users = list(objs)
        if admins.would_leave_none(users):
            messages.error(request, admins.NEEDED)
            return [], {}, set(), [f"{user}, an admin" for user in users if user.is_superuser]
        counts = {
            name: apps.get_model(model).objects.filter(user__in=objs).count() for name, model in _GOES_TOO.items()
        }
        return [str(user) for user in users], {"accounts": len(users)} | counts, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        belongings.erase(obj)

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        for user in queryset:
            belongings.erase(user)


class ReadOnly(_Admin):
    def get_queryset(self, request: HttpRequest) -> Any:
        """Without JSON, its own or a joined table's, which MySQL has no room to sort."""
        joined = self.list_select_related if isinstance(self.list_select_related, list) else []
        tables: dict[str, Any] = {"": self.model}
        tables |= {f"{name}__": self.opts.get_field(name).related_model for name in joined}
        fields = [(way, field) for way, model in tables.items() for field in model._meta.concrete_fields]
        large = [way + field.name for way, field in fields if isinstance(field, models.JSONField)]
        return super().get_queryset(request).defer(*large)

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        # A filter on a hidden field would give its contents away, one guess at a time.
        return lookup in [f"{name}__exact" for name in self.list_filter]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(StoredTable)
class TableAdmin(ReadOnly):
    fields = list_display = ("id", "player", "ranked", "game_over", "created", "played")
    list_filter = ("ranked", "game_over")
    search_fields = ("chairs__user__username",)
    ordering = ("-played",)

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).prefetch_related("chairs__user")

    def player(self, table: StoredTable) -> str:
        return ", ".join(chair.user.username for chair in table.chairs.all())


class FailuresAdmin(AccessFailureLogAdmin):  # type: ignore[misc]
    def log_deletions(self, request: HttpRequest, queryset: Any) -> None:
        """The admin's own log would keep the username, even after its account is deleted."""

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def _columns(model: type[models.Model]) -> dict[str, list[str]]:
    shown = [field for field in model._meta.concrete_fields if not isinstance(field, _UNSEEN)]
    names = [field.name for field in shown]
    return {
        "fields": names,
        "list_display": names,
        "list_filter": [field.name for field in shown if field.choices or isinstance(field, models.BooleanField)],
        "list_select_related": [field.name for field in shown if field.is_relation],
        "search_fields": ["user__username"] if "user" in names else [],
    }


apps.get_app_config("axes").verbose_name = "Failed sign-ins"
admin.site.unregister([Group, AccessLog, AccessFailureLog])
admin.site.register(AccessFailureLog, FailuresAdmin)
for _model in map(apps.get_model, _READ_ONLY):
    admin.site.register(_model, ReadOnly, **_columns(_model))
