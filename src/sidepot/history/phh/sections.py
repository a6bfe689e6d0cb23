"""A PHH file's text, cut into its hands and parsed as TOML one at a time."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import tomli  # the compiled tomllib, which is twice as fast

from sidepot.errors import InvalidError, SidepotError
from sidepot.history.phh.pasted import VARIANT, as_toml
from sidepot.history.text import require_hand_length

_HEADER = re.compile(r"""^[ \t]*\[[ \t]*([\w-]+|"[^"\n]*"|'[^'\n]*')[ \t]*\][ \t]*(?:#.*)?$""", re.MULTILINE)
_NUMBERED = re.compile(r"\n\[[0-9]+\]\n")
# tomli takes time and memory by the square of a dotted key's parts, and reads numbers that Python won't print.
_DEEPEST_KEY = 32
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{_DEEPEST_KEY}}}""")
_ENDLESS_NUMBER = re.compile(r"0[xob][0-9A-Fa-f_]{1000}")


def hand_tables(blocks: str | Iterable[str]) -> Iterator[object]:
    """Each hand's fields, or the error in its TOML."""
    line = 0
    for section, is_last in _sections(blocks):
        try:
            fields = _parse(section, line)
        except SidepotError as error:
            yield error
        else:
            if _HEADER.match(section):
                yield from fields.values()
            elif VARIANT.search(section) or (fields and is_last):
                yield fields
        line += section.count("\n")


def _sections(blocks: str | Iterable[str]) -> Iterator[tuple[str, bool]]:
    """Each, and whether it is the last of its part of the file."""
    for text in map(as_toml, [blocks] if isinstance(blocks, str) else _parts(blocks)):
        yield from ((text[start:end], end == len(text)) for start, end in pairwise(_starts(text)))


def _parts(blocks: Iterable[str]) -> Iterator[str]:
    """A long file, in parts that each end before a numbered hand."""
    held: list[str] = []
    for block in blocks:
        if held and (header := _NUMBERED.search(block)):
            yield "".join(held) + block[: header.start() + 1]
            held, block = [], block[header.start() + 1 :]
        held.append(block)
    yield "".join(held)


def _starts(text: str) -> list[int]:
    """Where each section starts, and the last ends. In a file of one hand, a later table is one of its fields."""
    headers = list(_HEADER.finditer(text))
    if headers and VARIANT.search(text, 0, headers[0].start()):
        headers = [header for header in headers if header[1].strip("'\"").isdigit()]
    return [0, *(header.start() for header in headers), len(text)]


def count_hands(blocks: Iterable[str]) -> int:
    """By their headers alone."""
    return sum(len(_starts(as_toml(text))) - 2 for text in _parts(blocks)) or 1


def _parse(section: str, lines_before: int) -> dict[str, Any]:
    require_hand_length(section)
    if _DEEP_KEY.search(section):
        raise InvalidError(f"this is not PHH: it has a name of over {_DEEPEST_KEY} parts, joined by dots")
    if len(section) > 1000 and _ENDLESS_NUMBER.search(section):
        raise InvalidError("this is not PHH: it has a number of 1,000 digits or more")
    try:
        return tomli.loads(section)
    except RecursionError:
        raise InvalidError("this is not PHH: its lists are nested too deeply") from None
    except ValueError as error:
        reason = re.sub(r"(?<=at line )\d+", lambda line: str(int(line[0]) + lines_before), str(error))
        raise InvalidError(f"this is not PHH, which is written in TOML: {reason[:200]}") from None
