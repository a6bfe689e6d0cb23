from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("drills", "0002_chart_misses"),
    ]

    operations = [
        migrations.AddField("mistake", "read", models.BooleanField(db_default=False, default=False)),
    ]
