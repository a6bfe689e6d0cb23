import django.db.models.deletion
import django.db.models.functions.text
from django.conf import settings
from django.db import migrations, models

import sidepot.web.people.accounts.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="User",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                ("username", models.CharField(max_length=40, unique=True)),
                (
                    "lower_name",
                    models.GeneratedField(
                        db_persist=True,
                        expression=django.db.models.functions.text.Lower("username"),
                        output_field=models.CharField(max_length=40),
                        unique=True,
                    ),
                ),
                ("first_name", sidepot.web.people.accounts.fields.SealedField(blank=True, default="", null=True)),
                ("last_name", sidepot.web.people.accounts.fields.SealedField(blank=True, default="", null=True)),
                (
                    "email",
                    sidepot.web.people.accounts.fields.SealedField(
                        blank=True, default="", null=True, verbose_name="e-mail"
                    ),
                ),
                ("email_fingerprint", models.CharField(blank=True, db_index=True, editable=False, max_length=64)),
                ("mail_after_restart", models.BooleanField(default=False, verbose_name="e-mail after an unclean stop")),
                ("owed_restart_notice", models.BooleanField(default=False, editable=False)),
                ("is_guest", models.BooleanField(default=False, verbose_name="guest")),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
                ("joined", models.DateTimeField(auto_now_add=True)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("registered", "Registered"),
                            ("refused", "Registration refused"),
                            ("reset", "Password reset asked for"),
                        ],
                        max_length=16,
                    ),
                ),
                ("address", models.CharField(max_length=64)),
                ("faults", models.CharField(blank=True, max_length=200)),
                ("time", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "verbose_name": "registration or reset",
                "verbose_name_plural": "registrations and resets",
                "indexes": [models.Index(fields=["address", "kind", "time"], name="attempts_by_address")],
            },
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tokens", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
    ]
