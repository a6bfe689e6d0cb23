"""`packed` holds the deck and every action, so the PHH can be written from it."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0006_pack_stored_hands"),
    ]

    operations = [
        migrations.AlterField("Hand", "packed", models.BinaryField()),
        # Defaults, so that the columns can be added again in migrating backwards.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField("Hand", "sitting", models.JSONField(default=dict)),
                migrations.AlterField("Hand", "phh", models.TextField(default="")),
            ]
        ),
        migrations.RemoveField("Hand", "sitting"),
        migrations.RemoveField("Hand", "phh"),
    ]
