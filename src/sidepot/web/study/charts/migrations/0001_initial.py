import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="StoredChart",
            fields=[
                ("key", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("table", models.TextField()),
                ("asked", models.DateTimeField(default=django.utils.timezone.now)),
                ("data", models.BinaryField(null=True)),
                ("job", models.CharField(blank=True, max_length=64)),
                ("asker", models.CharField(blank=True, max_length=64)),
                ("origin", models.CharField(blank=True, max_length=64)),
                ("share", models.FloatField(default=0)),
                ("note", models.TextField(blank=True)),
            ],
        ),
    ]
