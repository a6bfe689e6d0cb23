from django.db import migrations, models

import sidepot.web.people.accounts.models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="kept_until",
            field=models.DateField(default=sidepot.web.people.accounts.models.end_of_stay, editable=False),
        ),
    ]
