"""Only the classes are renamed: the database is not touched."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("bankroll", "0001_initial"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("Tally", "bankroll_tally"),
                migrations.RenameModel("Tally", "RankedTally"),
                migrations.AlterModelOptions("RankedTally", {}),
            ]
        ),
    ]
