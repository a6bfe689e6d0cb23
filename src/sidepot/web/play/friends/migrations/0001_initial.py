import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import sidepot.web.play.friends.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="SharedTable",
            fields=[
                (
                    "id",
                    models.UUIDField(default=sidepot.web.play.friends.models.new_id, primary_key=True, serialize=False),
                ),
                ("version", models.PositiveIntegerField(default=1)),
                ("state", models.TextField()),
                ("due_at", models.FloatField(db_index=True, null=True)),
                ("invite", models.CharField(max_length=16, null=True, unique=True)),
                ("started", models.BooleanField(default=False)),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("member", models.PositiveSmallIntegerField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="friends.sharedtable",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("table", "user"), name="one_member_per_user"),
                    models.UniqueConstraint(fields=("table", "member"), name="one_user_per_member"),
                ],
            },
        ),
    ]
