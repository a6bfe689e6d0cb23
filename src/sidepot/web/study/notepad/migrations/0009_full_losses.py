from typing import Any

from django.db import migrations
from django.db.models import F


def copy_losses(apps: Any, _: object) -> None:
    entries = apps.get_model("notepad", "Entry").objects
    entries.filter(loss_bb__isnull=False).update(full_loss_bb=F("loss_bb"))
    entries.filter(grades__provisional=True).update(full_loss_bb=None)


class Migration(migrations.Migration):
    dependencies = [("notepad", "0008_facts")]

    operations = [migrations.RunPython(copy_losses, migrations.RunPython.noop)]
