import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Solve",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("asked", models.DateTimeField(default=django.utils.timezone.now)),
                ("order", models.TextField()),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("solving", "Solving"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("job", models.CharField(blank=True, max_length=64)),
                ("stopping", models.BooleanField(default=False)),
                ("note", models.TextField(blank=True)),
                ("memory", models.PositiveBigIntegerField(default=0)),
                ("size", models.PositiveBigIntegerField(default=0)),
                ("share", models.FloatField(default=0)),
                ("iterations", models.PositiveIntegerField(default=0)),
                ("exploitability", models.FloatField(null=True)),
                ("ev_oop", models.FloatField(null=True)),
                ("ev_ip", models.FloatField(null=True)),
                ("locked", models.BooleanField(default=False)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Practice",
            fields=[
                (
                    "solve",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="solver.solve",
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("bout", models.TextField(blank=True)),
                ("choices", models.PositiveIntegerField(default=0)),
                ("sound", models.PositiveIntegerField(default=0)),
                ("lost", models.FloatField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Piece",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("data", models.BinaryField()),
                (
                    "solve",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pieces", to="solver.solve"
                    ),
                ),
            ],
        ),
    ]
