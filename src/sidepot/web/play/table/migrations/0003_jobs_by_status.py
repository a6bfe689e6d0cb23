"""Every finished hand leaves a job. django-tasks-db indexes only those that are ready, so looking for a running or a
failed one would read them all."""

from typing import Any

from django.db import migrations, models

_INDEX = models.Index(fields=["status", "queue_name", "-priority", "run_after", "enqueued_at"], name="jobs_by_status")


def _add(apps: Any, editor: Any) -> None:
    editor.add_index(apps.get_model("django_tasks_database", "DBTaskResult"), _INDEX)


def _remove(apps: Any, editor: Any) -> None:
    editor.remove_index(apps.get_model("django_tasks_database", "DBTaskResult"), _INDEX)


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0002_table_loaded_hand"),
        ("django_tasks_database", "0021_conditional_partial_index_ordering"),
    ]

    operations = [migrations.RunPython(_add, _remove, atomic=False)]  # MariaDB can't add an index in a transaction
