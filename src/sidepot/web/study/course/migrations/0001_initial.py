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
            name="LessonRecord",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("lesson", models.CharField(max_length=40)),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("edition", models.CharField(blank=True, max_length=8)),
                ("verdicts", models.TextField(default="[]")),
                ("touched", models.DateTimeField(auto_now=True)),
                ("passed", models.DateTimeField(null=True)),
                ("points", models.PositiveSmallIntegerField(default=0)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("user", "lesson"), name="one_record_per_lesson")],
            },
        ),
    ]
