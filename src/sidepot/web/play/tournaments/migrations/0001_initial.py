import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="StoredTournament",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("version", models.PositiveIntegerField(default=1)),
                ("state", models.TextField()),
                ("due_at", models.FloatField(db_index=True, null=True)),
                ("invite", models.CharField(max_length=16, null=True, unique=True)),
                ("title", models.CharField(max_length=100)),
                ("game", models.CharField(max_length=20)),
                ("lineup", models.CharField(blank=True, max_length=20)),
                ("players", models.PositiveSmallIntegerField(default=0)),
                ("started", models.BooleanField(default=False)),
                ("over", models.BooleanField(default=False)),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Entrance",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("entrant", models.PositiveSmallIntegerField(null=True)),
                ("name", models.CharField(max_length=100)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("prize", models.PositiveBigIntegerField(null=True)),
                ("cost", models.PositiveBigIntegerField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrances",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrances",
                        to="tournaments.storedtournament",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("tournament", "user"), name="one_entrance_per_user")],
            },
        ),
    ]
