"""A job is stored with the import path of its task, which follows the task's app."""

from typing import Any

from django.db import migrations

_MOVED = (
    "review.grading.grade_entry",
    "solver.tasks.solve_order",
    "imports.tasks.read_upload",
    "imports.tasks.remove_upload",
)


def _follow(apps: Any, editor: Any) -> None:
    jobs = apps.get_model("django_tasks_database", "DBTaskResult").objects.using(editor.connection.alias)
    for task in _MOVED:
        jobs.filter(task_path=f"sidepot.web.{task}").update(task_path=f"sidepot.web.study.{task}")


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0004_packed_hands"),
    ]

    operations = [migrations.RunPython(_follow)]
