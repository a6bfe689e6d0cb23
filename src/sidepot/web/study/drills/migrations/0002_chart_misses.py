import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("drills", "0001_initial")]

    operations = [
        migrations.AddField(model_name="mistake", name="chart_spot", field=models.TextField(blank=True)),
        migrations.AlterField(
            model_name="mistake",
            name="entry",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="notepad.entry",
            ),
        ),
    ]
