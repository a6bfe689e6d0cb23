"""The art to choose from: whatever SVG files lie in the package's folders and in the host's."""

import logging
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from xml.etree import ElementTree

from django.templatetags.static import static
from django.urls import reverse

from sidepot.cards.card import DECK
from sidepot.web.core.folder import data_folder

USUAL = {"fronts": "classic", "backs": "crimson", "icons": "fox"}
MAX_BYTES = 2_000_000
MAX_KEY = 100

_PACKAGED = Path(__file__).parents[2] / "static" / "art"
_SVG = "{http://www.w3.org/2000/svg}"
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Art:
    key: str
    title: str
    url: str
    file: Path


def choices(kind: str) -> dict[str, Art]:
    """The usual one first, then by title. A host's file replaces a packaged one of the same name."""
    found = {}
    for home in (_PACKAGED, data_folder() / "art"):
        for file in (home / kind).glob("[!.]*.[sS][vV][gG]"):
            if file.is_file() and (title := _title(file, kind, file.stat().st_mtime_ns)):
                url = static(f"art/{kind}/{file.name}") if home == _PACKAGED else reverse("art", args=[kind, file.stem])
                found[file.stem] = Art(file.stem, title, url, file)
    return dict(sorted(found.items(), key=lambda item: (item[0] != USUAL[kind], item[1].title.casefold())))


def find(kind: str, key: str) -> Art:
    """The usual one stands in for a file that has gone."""
    found = choices(kind)
    return found.get(key) or found[USUAL[kind]]


@lru_cache(maxsize=4096)
def _title(file: Path, kind: str, changed: int) -> str | None:
    """None for a file that can't be used. The cache is keyed by `changed`, so the host is told once for each edit."""
    try:
        title = _read(file, kind).findtext(f"{_SVG}title", "")
    except (OSError, ValueError, LookupError, ElementTree.ParseError) as error:
        _log.error("%s is left out of the art: %s", file, error)
        return None
    return " ".join(title.split()) or file.stem


def _read(file: Path, kind: str) -> ElementTree.Element:
    if len(file.stem) > MAX_KEY or not file.stem.isprintable():
        raise ValueError(f"its name must be printable, and {MAX_KEY} characters at most")
    if file.stat().st_size > MAX_BYTES:
        raise ValueError(f"it is over {MAX_BYTES:,} bytes")
    root = ElementTree.parse(file).getroot()
    if root.tag != f"{_SVG}svg":
        raise ValueError("it is not an SVG picture")
    drawn = {node.get("id") for node in root.iter()}
    if kind == "fronts" and (missing := [str(card) for card in DECK if str(card) not in drawn]):
        raise ValueError(f"it has no symbol for {' '.join(missing)}")
    return root
