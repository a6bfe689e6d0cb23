"""Bulk loading. `bulk_create` works on each value by itself, which is a third of what it costs to keep a hand."""

from collections.abc import Sequence
from operator import attrgetter

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BooleanField, CharField, IntegerField, Model, TextField

_PLAIN = (BooleanField, CharField, IntegerField, TextField)  # every driver takes their values as they are


def insert_all(model: type[Model], rows: Sequence[Model]) -> None:
    """They are given no keys, and must have a value of the right type in every other field."""
    database = connections[DEFAULT_DB_ALIAS]
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    columns = []
    for field in fields:
        values = map(attrgetter(field.attname), rows)
        columns.append(
            values if isinstance(field, _PLAIN) else [field.get_db_prep_save(one, database) for one in values]
        )
    table, *names = map(database.ops.quote_name, (model._meta.db_table, *(str(field.column) for field in fields)))
    statement = f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join(['%s'] * len(names))})"
    with database.cursor() as cursor:
        cursor.executemany(statement, list(zip(*columns, strict=True)))
