from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("lobby", "0001_initial")]

    operations = [migrations.AlterModelOptions(name="lastchoices", options={"verbose_name_plural": "last choices"})]
