from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notepad", "0005_model_names"),
    ]

    operations = [
        migrations.AddField("grades", "version", models.PositiveSmallIntegerField(db_default=1, default=1)),
        migrations.AddField("grades", "provisional", models.BooleanField(db_default=False, default=False)),
    ]
