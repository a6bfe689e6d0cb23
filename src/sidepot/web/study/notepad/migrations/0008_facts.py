import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notepad", "0007_situations"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="HandFacts",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="facts",
                        serialize=False,
                        to="notepad.entry",
                    ),
                ),
                ("version", models.PositiveSmallIntegerField()),
                ("venue", models.TextField(blank=True)),
                ("row", models.BinaryField()),
                ("situations", models.BinaryField()),
            ],
            options={
                "verbose_name_plural": "hand facts",
            },
        ),
        migrations.RemoveIndex(
            model_name="entry",
            name="entries_for_charts",
        ),
        migrations.AddField(
            model_name="entry",
            name="full_loss_bb",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="tournament",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="notepad",
            name="recount_job",
            field=models.CharField(blank=True, db_default="", max_length=64),
        ),
        migrations.AlterField(
            model_name="stattally",
            name="source",
            field=models.CharField(
                choices=[
                    ("practice", "Practice"),
                    ("ranked", "Ranked"),
                    ("imported", "Imported"),
                    ("tournament", "Tournaments"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                fields=[
                    "user",
                    "game",
                    "played",
                    "id",
                    "source",
                    "counted",
                    "tournament",
                    "won_bb",
                    "deserved_bb",
                    "loss_bb",
                    "full_loss_bb",
                ],
                name="entries_for_charts",
            ),
        ),
    ]
