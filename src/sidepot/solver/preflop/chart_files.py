"""Charts as files: those that ship, and a cache of others that is safe to lose.

A file is a zip of `header.json`, and of each opening's odds as raw bytes. `scripts/solve-charts` makes those that ship.
"""

import hashlib
import io
import lzma
import zipfile
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import IO

import msgspec
import numpy as np
import platformdirs
from cachetools.func import lru_cache
from msgspec.structs import replace

from sidepot.errors import InvalidError, SidepotError
from sidepot.files import replacing
from sidepot.solver.preflop import matchups, realisation
from sidepot.solver.preflop.chart import Chart
from sidepot.solver.preflop.table import PreflopTable

FORMAT = 1  # raise it with any change to the menus, the tree or what endings pay
SHIPPED = Path(__file__).with_name("charts")
DEPTHS = (8, 10, 12, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200)
SEATS = 9  # of a shipped chart, which holds those for smaller tables but heads-up
_CACHED, _LOADED = 200, 6  # charts on disk, and in memory
_DAMAGE = (zipfile.BadZipFile, lzma.LZMAError, zlib.error, LookupError, EOFError, ValueError, RuntimeError, OSError)


class _Header(msgspec.Struct):
    format: int
    model: str  # the fingerprint of what it was solved with
    table: PreflopTable


@cache
def shipped_tables() -> dict[PreflopTable, str]:
    """With their files' names."""
    tables = {}
    for seats in (2, SEATS):
        tables[PreflopTable.of("lhe", seats)] = f"lhe-{seats}-100"
        tables[PreflopTable.of("nlhe", seats, rake=5, rake_cap=4)] = f"nlhe-{seats}-100-raked"
        for depth in DEPTHS:
            tables[PreflopTable.of("nlhe", seats, depth)] = f"nlhe-{seats}-{depth}"
            if depth <= 100:
                tables[PreflopTable.of("nlhe", seats, depth, big_blind_ante=1)] = f"nlhe-{seats}-{depth}-ante"
    return {table: f"{name}.chart" for table, name in tables.items()}


@lru_cache(_LOADED)
def shipped_chart(table: PreflopTable) -> Chart | None:
    """Those who fold first change nothing, so a table's openings are the last ones of a larger table."""
    seats = len(table.stacks)
    larger = replace(table, stacks=table.stacks[:1] * SEATS) if 2 < seats <= SEATS else table
    if len(set(table.stacks)) > 1 or larger not in shipped_tables():
        return None
    with (SHIPPED / shipped_tables()[larger]).open("rb") as file:
        return Chart(table, read_chart(file).codes[len(larger.stacks) - seats :])


def chart_bytes(chart: Chart) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        header = _Header(FORMAT, model_fingerprint(), chart.table)
        archive.writestr(zipfile.ZipInfo("header.json"), msgspec.json.encode(header))
        for folds, codes in enumerate(chart.codes):
            archive.writestr(zipfile.ZipInfo(str(folds)), codes.tobytes(), zipfile.ZIP_LZMA)
    return buffer.getvalue()


def read_chart(file: IO[bytes]) -> Chart:
    """For files that sidepot wrote. Users send none."""
    try:
        with zipfile.ZipFile(file) as archive:
            header = msgspec.json.decode(archive.read("header.json"), type=_Header)
            openings = [archive.read(str(folds)) for folds in range(len(header.table.openings()))]
        codes = [np.frombuffer(opening, np.uint8).reshape(-1, matchups.HANDS) for opening in openings]
    except _DAMAGE:
        raise InvalidError("the chart is damaged") from None
    if not all(openings):  # zeros in a zip's directory pass for an empty member and its checksum
        raise InvalidError("the chart is damaged")
    if (header.format, header.model) != (FORMAT, model_fingerprint()):
        raise InvalidError("the chart was solved by another version of sidepot")
    return Chart(header.table, codes)


@cache
def model_fingerprint() -> str:
    return hashlib.sha256(matchups.FILE.read_bytes() + realisation.FILE.read_bytes()).hexdigest()[:16]


def chart_key(table: PreflopTable) -> str:
    """The same for equal tables, and new whenever their solution would be."""
    return hashlib.sha256(repr((FORMAT, model_fingerprint(), table.terms())).encode()).hexdigest()[:32]


def cached_chart(table: PreflopTable) -> Chart | None:
    with suppress(OSError, SidepotError), _cache_file(table).open("rb") as file:
        return read_chart(file)
    return None


def cache_chart(chart: Chart) -> None:
    path = _cache_file(chart.table)
    with suppress(OSError, SidepotError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(chart_bytes(chart))
        for old in sorted(path.parent.glob("*.chart"), key=lambda each: each.stat().st_mtime)[:-_CACHED]:
            old.unlink()


def _cache_file(table: PreflopTable) -> Path:
    return platformdirs.user_cache_path("sidepot", appauthor=False) / "charts" / f"{chart_key(table)}.chart"
