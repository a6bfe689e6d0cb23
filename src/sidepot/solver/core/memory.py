"""Refusing what won't fit in memory."""

import psutil

from sidepot.errors import InvalidError, quoted

_SHARE = 0.85  # of the free memory


def megabytes(size: float) -> str:
    return f"{size / 1e6:,.{0 if size >= 1e7 else 1}f} MB"


def has_room(needed: int, memory: float | None) -> bool:
    """`memory` is a limit in MB."""
    if memory is not None and not memory > 0:
        raise InvalidError(f"the memory limit must be above zero, not {quoted(memory)}")
    return needed <= _room(memory)


def require_room(needed: int, memory: float | None, instead: str = "") -> None:
    if not has_room(needed, memory):
        room = megabytes(_room(memory))
        limit = f"{room} can be spared" if memory is None else f"the limit is {room}"
        raise InvalidError(
            f"this needs {megabytes(needed)} of memory, and {limit}: "
            f"use {instead}fewer sizes, narrower ranges or a later street"
        )


def _room(memory: float | None) -> float:
    return _SHARE * psutil.virtual_memory().available if memory is None else 1e6 * memory
