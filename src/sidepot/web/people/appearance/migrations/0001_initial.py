import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [migrations.swappable_dependency(settings.AUTH_USER_MODEL)]

    operations = [
        migrations.CreateModel(
            name="Appearance",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("front", models.CharField(default="classic", max_length=100)),
                ("back", models.CharField(default="crimson", max_length=100)),
                ("icon", models.CharField(default="fox", max_length=100)),
                ("felt", models.CharField(default="#12734f", max_length=7)),
            ],
        ),
    ]
