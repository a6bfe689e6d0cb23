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
            name="Report",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("asked", models.DateTimeField(default=django.utils.timezone.now)),
                ("origin", models.CharField(blank=True, max_length=64)),
                ("order", models.TextField()),
                ("results", models.TextField()),
                ("flops", models.PositiveIntegerField(default=0)),
                ("done", models.PositiveIntegerField(default=0)),
                (
                    "stage",
                    models.CharField(
                        choices=[("solving", "Solving"), ("stopped", "Stopped"), ("done", "Done")],
                        default="solving",
                        max_length=10,
                    ),
                ),
                ("job", models.CharField(blank=True, max_length=64)),
                ("seconds", models.FloatField(default=0)),
                ("note", models.TextField(blank=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
    ]
