"""Only the classes are renamed: the database is not touched."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("imports", "0002_corrections"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("Piece", "imports_piece"),
                migrations.RenameModel("Piece", "UploadPiece"),
                migrations.AlterModelTable("Refusal", "imports_refusal"),
                migrations.RenameModel("Refusal", "UploadRefusal"),
            ]
        ),
    ]
