from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0003_jobs_by_status"),
    ]

    operations = [
        migrations.AddField(
            model_name="hand",
            name="packed",
            field=models.BinaryField(null=True),
        ),
    ]
