"""A job is stored with the import path of its task, which follows the task's app."""

from functools import partial
from typing import Any

from django.db import migrations

_THEN, _NOW = "sidepot.web", "sidepot.web.study"
_MOVED = (
    "review.grading.grade_entry",
    "solver.tasks.solve_order",
    "imports.tasks.read_upload",
    "imports.tasks.remove_upload",
)


def _repoint(apps: Any, editor: Any, old: str, new: str) -> None:
    jobs = apps.get_model("django_tasks_database", "DBTaskResult").objects.using(editor.connection.alias)
    for task in _MOVED:
        jobs.filter(task_path=f"{old}.{task}").update(task_path=f"{new}.{task}")


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0004_packed_hands"),
    ]

    operations = [migrations.RunPython(partial(_repoint, old=_THEN, new=_NOW), partial(_repoint, old=_NOW, new=_THEN))]
