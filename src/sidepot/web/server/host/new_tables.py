"""A new SQLite database gets its tables straight from the models. Replaying every migration doubles a first start."""

from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations import RunPython
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

_JOBS_INDEX = "table", "0003_jobs_by_status"  # on a library's table, so no model has it


def create_if_empty() -> None:
    if connection.vendor != "sqlite" or connection.introspection.table_names():
        return
    loader, recorder = MigrationLoader(None), MigrationRecorder(connection)
    with connection.schema_editor() as editor:  # one transaction
        editor.create_model(recorder.Migration)
        for model in apps.get_models():
            if model._meta.managed and not model._meta.proxy:
                editor.create_model(model)
        for operation in loader.graph.nodes[_JOBS_INDEX].operations:
            assert isinstance(operation, RunPython)
            operation.code(apps, editor)  # type: ignore[arg-type]  # it only looks a model up
        for app, name in loader.disk_migrations:
            recorder.record_applied(app, name)
    call_command("migrate", verbosity=0, skip_checks=True)  # it has only the permissions left to make
