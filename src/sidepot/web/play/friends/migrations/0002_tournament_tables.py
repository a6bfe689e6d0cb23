from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("friends", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="sharedtable",
            name="tournament",
            field=models.UUIDField(db_index=True, null=True),
        ),
    ]
