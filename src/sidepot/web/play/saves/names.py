"""What a save may be called."""

import hashlib
import unicodedata
from collections.abc import Iterator
from itertools import count

from django.utils.text import slugify

from sidepot.errors import InvalidError
from sidepot.web.play.saves.models import LONGEST_NAME


def tidy(name: str) -> str:
    """On one line, without control characters."""
    kept = "".join(" " if unicodedata.category(letter) in {"Cc", "Cs"} else letter for letter in name)
    return " ".join(unicodedata.normalize("NFC", kept).split())


def checked(name: str) -> str:
    if not (name := tidy(name)):
        raise InvalidError("give the save a name")
    if len(name) > LONGEST_NAME:
        raise InvalidError(f"a name can have up to {LONGEST_NAME} characters")
    return name


def key(name: str) -> str:
    """The same for names that differ only in letter case."""
    return hashlib.sha256(name.casefold().encode()).hexdigest()


def numbered(name: str) -> Iterator[str]:
    """Friday, Friday (2), Friday (3)..."""
    yield name
    for number in count(2):
        suffix = f" ({number})"
        yield name[: LONGEST_NAME - len(suffix)].rstrip() + suffix


def file_name(name: str) -> str:
    """Plain ASCII. The prefix keeps clear of names that Windows reserves, such as CON."""
    return f"sidepot-{slugify(name)[:LONGEST_NAME] or 'save'}.json"
