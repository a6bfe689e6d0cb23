"""Drops the failed sign-ins that a renamed account left under its old name, which may be a newcomer's."""

from typing import Any

from django.db import migrations


def drop(apps: Any, editor: Any) -> None:
    database = editor.connection.alias
    users = apps.get_model("accounts", "User").objects.using(database)
    for model in ("AccessAttempt", "AccessFailureLog"):
        logs = apps.get_model("axes", model).objects.using(database).exclude(username__startswith="unknown:")
        for name in set(logs.values_list("username", flat=True)):
            joined = users.filter(username=name).values_list("joined", flat=True).first()
            under_name = logs.filter(username=name)
            (under_name.filter(attempt_time__lt=joined) if joined else under_name).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_calendar"),
        ("axes", "0010_accessattemptexpiration"),
    ]

    operations = [migrations.RunPython(drop, migrations.RunPython.noop)]
