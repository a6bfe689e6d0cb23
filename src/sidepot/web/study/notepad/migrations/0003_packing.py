import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notepad", "0002_entry_counted"),
    ]

    operations = [
        migrations.AddField(
            model_name="grades",
            name="imported_losses",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="grades",
            name="packed",
            field=models.BinaryField(null=True),
        ),
        migrations.AddField(
            model_name="lineup",
            name="base",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="lineup",
            name="packed",
            field=models.BinaryField(null=True),
        ),
        migrations.AlterField(
            model_name="grades",
            name="decisions",
            field=models.TextField(blank=True),
        ),
        migrations.AlterField(
            model_name="grades",
            name="entry",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                primary_key=True,
                related_name="grades",
                serialize=False,
                to="notepad.entry",
            ),
        ),
    ]
