"""Only the classes are renamed: the database is not touched."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0007_hand_in_one_column"),
        ("bankroll", "0001_initial"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("Table", "table_table"),
                migrations.RenameModel("Table", "StoredTable"),
                migrations.AlterModelTable("Chair", "table_chair"),
                migrations.RenameModel("Chair", "StoredChair"),
                migrations.AlterModelTable("Hand", "table_hand"),
                migrations.RenameModel("Hand", "StoredHand"),
                migrations.AlterModelOptions("StoredTable", {"verbose_name": "table"}),
            ]
        ),
    ]
