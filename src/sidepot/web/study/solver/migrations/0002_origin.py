from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("solver", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="solve",
            name="origin",
            field=models.CharField(blank=True, max_length=64),
        ),
    ]
