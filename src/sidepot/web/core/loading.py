"""Bulk loading. `bulk_create` works on each value by itself, which is a third of what it costs to keep a hand."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import Field, Model

# Every driver takes their values as they are.
_PLAIN = (models.BooleanField, models.CharField, models.FloatField, models.IntegerField, models.TextField)

Values = Sequence[Sequence[Any]]


def insert_all(model: type[Model], rows: Sequence[Model]) -> None:
    """They are given no keys, and must have a value of the right type in every other field."""
    names = [field.attname for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    insert_values(model, names, list(map(attrgetter(*names), rows)))


def insert_values(model: type[Model], names: Sequence[str], rows: Values) -> None:
    """Each row has a value for each of these fields."""
    table, *columns = _quoted(model, names)
    _run(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(names))})", model, names, rows)


def update_values(model: type[Model], names: Sequence[str], rows: Values) -> None:
    """Each row has a value for each of these fields, and then its id."""
    table, *columns = _quoted(model, names)
    changes = ", ".join([f"{column} = %s" for column in columns])
    _run(f"UPDATE {table} SET {changes} WHERE id = %s", model, [*names, "id"], rows)


def _fields(model: type[Model], names: Sequence[str]) -> "list[Field[Any, Any]]":
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    return [by_name[name] for name in names]


def _quoted(model: type[Model], names: Sequence[str]) -> list[str]:
    """The table's name, and the columns'."""
    columns = [str(field.column) for field in _fields(model, names)]
    return list(map(connections[DEFAULT_DB_ALIAS].ops.quote_name, [model._meta.db_table, *columns]))


def _run(statement: str, model: type[Model], names: Sequence[str], rows: Values) -> None:
    if not rows:
        return
    database = connections[DEFAULT_DB_ALIAS]
    columns = [
        values if _is_plain(field) else [field.get_db_prep_save(value, database) for value in values]
        for field, values in zip(_fields(model, names), zip(*rows, strict=True), strict=True)
    ]
    with database.cursor() as cursor:
        cursor.executemany(statement, list(zip(*columns, strict=True)))


def _is_plain(field: "Field[Any, Any]") -> bool:
    return isinstance(field.target_field if isinstance(field, models.ForeignKey) else field, _PLAIN)
