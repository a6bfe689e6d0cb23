"""A match as one page of HTML, with no scripts and nothing to fetch."""

import os
from pathlib import Path

from sidepot.arena.match import Match
from sidepot.arena.plan import Plan
from sidepot.arena.report.page import page
from sidepot.errors import InvalidError


def require_writable(path: Path) -> None:
    """Leaves the file as it is, or absent."""
    new = not os.path.lexists(path)
    if path.suffix.lower() not in (".html", ".htm") and os.path.isfile(path):  # noqa: PTH113 (`is_file` can raise)
        raise InvalidError(f"{path} exists, and is not a web page: give the report another name")
    _write(path, "ab", b"")
    if new:
        path.unlink()


def write_report(path: Path, plan: Plan, match: Match) -> None:
    _write(path, "wb", page(plan, match).encode(errors="replace"))


def _write(path: Path, mode: str, data: bytes) -> None:
    try:
        with path.open(mode) as file:
            file.write(data)
    except OSError as error:
        raise InvalidError(f"can't write the report to {path}: {error.strerror}") from None
