"""Poker's words, and where a text uses them. A lesson teaches a word by writing it between stars: *kicker*."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec


class Term(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    word: str
    meaning: str
    forms: tuple[str, ...] = ()  # other ways in which it is written, but for a plural in "s"
    common: bool = False  # it is in nearly every sentence, so it is marked only where it is taught


class Passage(NamedTuple):
    """A run of a text: plain words, or one term."""

    text: str
    term: Term | None = None
    taught: bool = False


@cache
def terms() -> list[Term]:
    listed = tomllib.loads(Path(__file__).with_name("glossary.toml").read_text("utf-8"))["terms"]
    return msgspec.convert(listed, list[Term])


@cache
def _by_form() -> dict[str, Term]:
    forms = {form.lower(): term for term in terms() for form in (term.word, *term.forms)}
    return {f"{form}s": term for form, term in forms.items()} | forms


@cache
def _pattern() -> re.Pattern[str]:
    longest_first = "|".join(map(re.escape, sorted(_by_form(), key=len, reverse=True)))
    return re.compile(rf"(\*?)(?<![\w-])({longest_first})(?![\w-])\1", re.IGNORECASE)


def passages(text: str) -> list[Passage]:
    """The whole text, with every use of a term apart."""
    found, end = [], 0
    for match in _pattern().finditer(text):
        found += [Passage(text[end : match.start()]), Passage(match[2], _by_form()[match[2].lower()], bool(match[1]))]
        end = match.end()
    return [passage for passage in (*found, Passage(text[end:])) if passage.text]


def marked(text: str) -> list[Passage]:
    """For a reader, who can press a word where it is taught, and at its first use unless it is a common one."""
    found, seen = [], set()
    for passage in passages(text):
        pressable = passage.term and (passage.taught or not (passage.term.common or passage.term in seen))
        found.append(passage if pressable else Passage(passage.text))
        seen.add(passage.term)
    return found
