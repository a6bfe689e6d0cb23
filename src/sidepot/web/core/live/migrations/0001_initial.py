from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Pulse",
            fields=[
                ("id", models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False)),
                ("beats", models.BigIntegerField(default=0)),
                ("at", models.FloatField()),
                ("lost", models.FloatField(default=0)),
            ],
        ),
    ]
