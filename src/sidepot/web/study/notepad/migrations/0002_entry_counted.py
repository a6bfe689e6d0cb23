from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("notepad", "0001_initial")]

    operations = [
        migrations.RemoveIndex(model_name="entry", name="entries_for_charts"),
        migrations.AddField(
            model_name="entry", name="counted", field=models.BooleanField(db_default=True, default=True)
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                fields=["user", "game", "played", "id", "source", "counted", "won_bb", "deserved_bb", "loss_bb"],
                name="entries_for_charts",
            ),
        ),
    ]
