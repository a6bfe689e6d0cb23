"""Only the classes are renamed: the database is not touched."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("notepad", "0004_hands_together"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("Tally", "notepad_tally"),
                migrations.RenameModel("Tally", "StatTally"),
                migrations.AlterModelTable("Record", "notepad_record"),
                migrations.RenameModel("Record", "BotRecord"),
                migrations.AlterModelOptions("StatTally", {}),
            ]
        ),
    ]
