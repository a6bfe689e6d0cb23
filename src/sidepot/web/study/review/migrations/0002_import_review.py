from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("imports", "0004_claims"),
        ("review", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ImportGrading",
            fields=[
                (
                    "upload",
                    models.OneToOneField(
                        on_delete=models.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="imports.upload",
                    ),
                ),
                ("job", models.CharField(blank=True, max_length=64)),
                ("in_full", models.BooleanField(default=False)),
            ],
        ),
    ]
