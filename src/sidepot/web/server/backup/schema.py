"""The tables as some set of migrations left them, which need not be today's."""

from collections.abc import Iterable
from functools import cached_property

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from sidepot.web.server.backup.archive import Migration
from sidepot.web.server.host.opening import unknown


class Schema:
    def __init__(self, migrations: Iterable[Migration]) -> None:
        self.migrations = set(migrations)
        self._loader = MigrationLoader(None)
        steps = self._loader.graph.nodes
        # A squashed migration counts as done once all that it replaces are.
        self._done = {key for key, step in steps.items() if step and set(step.replaces or [key]) <= self.migrations}
        self.current = self._done == set(steps)
        self.too_new = bool(unknown(self.migrations, self._loader))

    @cached_property
    def models(self) -> dict[str, type[Model]]:
        """By the name of the table. They have fields alone: no `save` of ours, and no signals."""
        state = self._loader.graph.make_state(sorted(self._done), real_apps=self._loader.unmigrated_apps)
        return {model._meta.db_table: model for model in state.apps.get_models(include_auto_created=True)}

    def build(self) -> None:
        """In an empty database."""
        executor = MigrationExecutor(connection)
        plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
        executor.migrate([], [step for step in plan if (step[0].app_label, step[0].name) in self._done])
