"""SELECT and UPDATE on one table, for the statements that every action runs.

The ORM takes ten times as long to write such a statement as SQLite takes to run it. Use the ORM everywhere else.
Names are a model's fields, and values are always passed as parameters.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

_Values = Mapping[str, object]


def select(model: type[Model], names: str, where: _Values, *, lock: bool = False) -> list[tuple[Any, ...]]:
    """`names` are apart by spaces: of any field but a time. A set in `where` matches any of its members."""
    statement = _Statement(model)
    fields = [_field(model, name) for name in names.split()]
    columns = ", ".join(statement.quote(field.column) for field in fields)
    sql = f"SELECT {columns} FROM {statement.table} WHERE {statement.matching(where)}"
    with statement.database.cursor() as cursor:
        cursor.execute(sql + " FOR UPDATE" * (lock and statement.can_lock), statement.parameters)
        return [tuple(map(statement.read, fields, row)) for row in cursor.fetchall()]


def update(model: type[Model], where: _Values, values: _Values | None = None, *, add: _Values | None = None) -> int:
    """Sets `values`, and raises the fields of `add` by its amounts. Gives how many rows matched."""
    statement = _Statement(model)
    changes = [f"{statement.bind(name, value)} = %s" for name, value in (values or {}).items()]
    changes += ["{0} = {0} + %s".format(statement.bind(name, amount)) for name, amount in (add or {}).items()]
    sql = f"UPDATE {statement.table} SET {', '.join(changes)} WHERE {statement.matching(where)}"
    with statement.database.cursor() as cursor:
        cursor.execute(sql, statement.parameters)
        return int(cursor.rowcount)


class _Statement:
    def __init__(self, model: type[Model]) -> None:
        self.model, self.database = model, connections[DEFAULT_DB_ALIAS]
        self.quote, self.can_lock = self.database.ops.quote_name, self.database.features.has_select_for_update
        self.table = self.quote(model._meta.db_table)
        self.parameters: list[Any] = []

    def bind(self, name: str, *values: object) -> str:
        """Takes these as the next parameters, and gives their column."""
        field = _field(self.model, name)
        self.parameters += [field.get_db_prep_value(value, self.database) for value in values]
        return self.quote(field.column)

    def matching(self, where: _Values) -> str:
        return " AND ".join(
            f"{self.bind(name, *value)} IN ({', '.join(['%s'] * len(value)) or 'NULL'})"
            if isinstance(value, set)
            else f"{self.bind(name, value)} = %s"
            for name, value in where.items()
        )

    def read(self, field: Any, stored: object) -> Any:
        if hasattr(field, "from_db_value"):
            return field.from_db_value(stored, None, self.database)
        return field.to_python(stored)


@cache
def _field(model: type[Model], name: str) -> Any:
    return model._meta.get_field(name)
