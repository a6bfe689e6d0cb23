"""Bulk loading, for imports. `bulk_create` works on each value by itself, which is a third of what a hand costs."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import Field, Model

# Every driver takes their values as they are.
_PLAIN = (models.BooleanField, models.CharField, models.FloatField, models.IntegerField, models.TextField)


def insert_all(model: type[Model], rows: Sequence[Model]) -> None:
    """They are given no keys, and must have a value of the right type in every other field."""
    if not rows:
        return
    database = connections[DEFAULT_DB_ALIAS]
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    table, *names = map(database.ops.quote_name, [model._meta.db_table, *(str(field.column) for field in fields)])
    by_row = map(attrgetter(*(field.attname for field in fields)), rows)
    columns = [
        values if _is_plain(field) else [field.get_db_prep_save(value, database) for value in values]
        for field, values in zip(fields, zip(*by_row, strict=True), strict=True)
    ]
    statement = f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join(['%s'] * len(names))})"
    with database.cursor() as cursor:
        cursor.executemany(statement, list(zip(*columns, strict=True)))


def _is_plain(field: "Field[Any, Any]") -> bool:
    return isinstance(field.target_field if isinstance(field, models.ForeignKey) else field, _PLAIN)
