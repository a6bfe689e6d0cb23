"""Rows out of a table and into one, as they are stored: nothing is decrypted, and no time is stamped anew."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db import connection
from django.db.models import BinaryField, Field, JSONField, Model, TextField
from django.db.models.functions import Cast

from sidepot.web.people.accounts.fields import SealedField
from sidepot.web.server.backup.archive import Row

# Copied as text, which also keeps JSON's null apart from SQL's.
_AS_TEXT = (JSONField, SealedField)


def fields_of(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    """By column."""
    return {str(field.column): field for field in model._meta.concrete_fields if not field.generated}


def batch_size(model: type[Model]) -> int:
    return 8 if any(isinstance(field, BinaryField) for field in model._meta.concrete_fields) else 500


def read(model: type[Model]) -> Iterator[Row]:
    """A batch at a time, by key: MariaDB's driver would hold all of one query's answer in memory."""
    fields, key = list(fields_of(model).values()), model._meta.pk.attname
    wanted = [Cast(field.attname, TextField()) if isinstance(field, _AS_TEXT) else field.attname for field in fields]
    rest = everything = model._base_manager.order_by(key).values_list(*wanted)
    while batch := list(rest[: batch_size(model)]):
        yield from batch
        rest = everything.filter(**{f"{key}__gt": batch[-1][fields.index(model._meta.pk)]})


def insert(model: type[Model], columns: list[str], rows: Iterable[Row]) -> None:
    fields, quote = list(map(fields_of(model).__getitem__, columns)), connection.ops.quote_name
    names, places = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
    values = [[_stored(field, value) for field, value in zip(fields, row, strict=True)] for row in rows]
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({places})", values)


def _stored(field: "Field[Any, Any]", value: object) -> Any:
    if value is None or isinstance(field, _AS_TEXT):
        return value
    return field.get_db_prep_save(field.to_python(value), connection)
