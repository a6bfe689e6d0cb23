"""A tournament's prizes and field, as the PHH fields `_prizes` and `_field`."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from sidepot.rules.setup import MAX_CHIPS, MAX_FIELD

_Prize = Annotated[int, Meta(ge=0, le=MAX_CHIPS)] | Annotated[float, Meta(ge=0, le=MAX_CHIPS)]
_Stack = Annotated[int, Meta(ge=1, le=MAX_CHIPS)]

STANDING_FIELDS = ("_prizes", "_field")


class Standing(Struct, frozen=True, rename="_{}".format):
    prizes: tuple[_Prize, ...] = ()
    field: Annotated[tuple[_Stack, ...], Meta(max_length=MAX_FIELD)] = ()


def read_standing(fields: Mapping[str, Any]) -> Standing:
    """Another program may use the same names otherwise, so fields that can't be read are left as its own."""
    if "_prizes" not in fields:
        return Standing()
    try:
        standing = msgspec.convert(fields, Standing)
    except msgspec.ValidationError:
        return Standing()
    return standing if standing.prizes and list(standing.prizes) == sorted(standing.prizes)[::-1] else Standing()
