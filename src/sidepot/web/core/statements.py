"""SELECT, UPDATE and INSERT, for the statements that every action runs.

The ORM takes ten times as long to write such a statement as SQLite takes to run it, so here each is written once.
Use the ORM everywhere else. Names are a model's fields, and values are always passed as parameters.
"""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model

_Values = Mapping[str, object]
_Shape = tuple[tuple[str, int | None], ...]  # each condition's name, and the size of its set if it has one


def select(model: type[Model], names: str, where: _Values, *, lock: bool = False) -> list[tuple[Any, ...]]:
    """`names` are apart by spaces: of any field but a time, or as `table__version` across one foreign key.

    A set in `where` matches any of its members.
    """
    return _rows(model, names, where, " FOR UPDATE" * (lock and connection.features.has_select_for_update))


def nth_newest(model: type[Model], names: str, where: _Values, nth: int) -> tuple[Any, ...] | None:
    """The row with the nth highest key, counting from 1."""
    rows = _rows(model, names, where, f" ORDER BY {_column(model, 'pk')} DESC LIMIT 1 OFFSET {nth - 1:d}")
    return rows[0] if rows else None


def update(model: type[Model], where: _Values, values: _Values | None = None, *, add: _Values | None = None) -> int:
    """Sets `values`, and raises the fields of `add` by its amounts. Gives how many rows matched."""
    database, values, add = connections[DEFAULT_DB_ALIAS], values or {}, add or {}
    with database.cursor() as cursor:
        sql = _update(model, tuple(values), tuple(add), _shape(where))
        cursor.execute(sql, _parameters(database, model, values, add, where))
        return int(cursor.rowcount)


def insert(row: Model) -> None:
    """Stores a new row, and gives it its key. It calls no `save`, and sends no signal."""
    database, key = connections[DEFAULT_DB_ALIAS], row._meta.auto_field
    returning = bool(key) and database.features.can_return_columns_from_insert
    sql, fields = _insert(row._meta.model, returning)
    with database.cursor() as cursor:
        cursor.execute(sql, [field.get_db_prep_save(field.pre_save(row, True), database) for field in fields])
        if key:
            row.pk = cursor.fetchone()[0] if returning else cursor.lastrowid
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def _rows(model: type[Model], names: str, where: _Values, ending: str) -> list[tuple[Any, ...]]:
    database, (sql, readers) = connections[DEFAULT_DB_ALIAS], _select(model, names, _shape(where))
    with database.cursor() as cursor:
        cursor.execute(sql + ending, _parameters(database, model, where))
        rows = cursor.fetchall()
    return [tuple([read(stored) for read, stored in zip(readers, row, strict=True)]) for row in rows]


def _shape(where: _Values) -> _Shape:
    return tuple([(name, len(value) if isinstance(value, set) else None) for name, value in where.items()])


def _parameters(database: Any, model: type[Model], *groups: _Values) -> list[Any]:
    return [
        _field(model, name).get_db_prep_value(each, database)
        for group in groups
        for name, value in group.items()
        for each in (value if isinstance(value, set) else (value,))
    ]


@lru_cache(256)
def _select(model: type[Model], names: str, shape: _Shape) -> tuple[str, list[Callable[[Any], Any]]]:
    tables, wanted = _table(model), names.split()
    for link in sorted({name.partition("__")[0] for name in wanted if "__" in name}):
        other = _field(model, link).related_model
        tables += f" JOIN {_table(other)} ON {_column(other, 'pk')} = {_column(model, link)}"
    columns = ", ".join(_column(model, name) for name in wanted)
    readers = [_reader(_field(model, name)) for name in wanted]
    return f"SELECT {columns} FROM {tables} WHERE {_matching(model, shape)}", readers


@lru_cache(256)
def _update(model: type[Model], names: tuple[str, ...], raised: tuple[str, ...], shape: _Shape) -> str:
    changes = [f"{_quote(_field(model, name).column)} = %s" for name in names]
    changes += [f"{_quote(_field(model, name).column)} = {_column(model, name)} + %s" for name in raised]
    return f"UPDATE {_table(model)} SET {', '.join(changes)} WHERE {_matching(model, shape)}"


@cache
def _insert(model: type[Model], returning: bool) -> tuple[str, list[Any]]:
    fields: list[Any] = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    columns, blanks = ", ".join(_quote(field.column) for field in fields), ", ".join(["%s"] * len(fields))
    ending = f" RETURNING {_quote(_field(model, 'pk').column)}" * returning
    return f"INSERT INTO {_table(model)} ({columns}) VALUES ({blanks}){ending}", fields


def _matching(model: type[Model], shape: _Shape) -> str:
    return " AND ".join(
        _column(model, name) + (" = %s" if size is None else f" IN ({', '.join(['%s'] * size) or 'NULL'})")
        for name, size in shape
    )


def _reader(field: Any) -> Callable[[Any], Any]:
    if hasattr(field, "from_db_value"):
        return lambda stored: field.from_db_value(stored, None, connection)
    return field.to_python  # type: ignore[no-any-return]


@cache
def _field(model: type[Model], name: str) -> Any:
    link, _, rest = name.partition("__")
    field: Any = model._meta.pk if link == "pk" else model._meta.get_field(link)
    return _field(field.related_model, rest) if rest else field


@cache
def _column(model: type[Model], name: str) -> str:
    field = _field(model, name)
    return f"{_table(field.model)}.{_quote(field.column)}"


def _table(model: type[Model]) -> str:
    return _quote(model._meta.db_table)


def _quote(name: str) -> str:
    return connection.ops.quote_name(name)
