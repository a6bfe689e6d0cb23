"""What a release has promised, and whether today's interface still keeps it.

A pin is a line of words such as `hands board? * game:string?`. Each is a name, perhaps with its types, and with `?` if
a caller may leave it out. Those before a `*` are given by position.
"""

import re
import tomllib
from pathlib import Path
from typing import NamedTuple

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/pins.toml"))

# What callers send may only get looser. What they receive, in the other sections, may only grow.
SENT = ("arguments", "commands", "requests")

# Keys that were taken away on purpose. The changelog has the upgrade step for each.
DROPPED = ("second_opinion",)


class Word(NamedTuple):
    types: frozenset
    optional: bool
    position: int | None


def word(name, types=(), optional=False):
    return name + (f":{'|'.join(sorted(types))}" if types else "") + "?" * optional


def pins_of(release):
    return tomllib.loads((release / "pins.toml").read_text("utf-8"))


def broken(section, pinned, today):
    """A sentence for each promise in a section that no longer holds."""
    faults = []
    for subject, line in pinned.items():
        if set(re.split(r"\W", subject)).intersection(DROPPED):
            continue
        if subject not in today:
            faults.append(f"{subject} is gone")
        else:
            compare = _sent if section in SENT else _received
            faults += [f"{subject}: {fault}" for fault in compare(_words(line), _words(today[subject]))]
    return faults


def _words(line):
    texts, words = line.split(), {}
    by_position = texts.index("*") if "*" in texts else 0
    for place, text in enumerate(texts):
        name, _, types = text.removesuffix("?").partition(":")
        if text != "*" and name not in DROPPED:
            position = place if place < by_position else None
            words[name] = Word(frozenset(filter(None, types.split("|"))), text.endswith("?"), position)
    return words


def _sent(then, now):
    for name, was in then.items():
        if name not in now:
            yield f"{name} is gone"
        elif was.position not in (None, now[name].position):
            yield f"{name} has moved"
        elif lost := was.types - now[name].types:
            yield f"{name} no longer takes {', '.join(sorted(lost))}"
    for name, given in now.items():
        if not given.optional and (name not in then or then[name].optional):
            yield f"{name} is newly required"


def _received(then, now):
    for name, was in then.items():
        if name not in now:
            yield f"{name} is gone"
        elif was.types and (new := now[name].types - was.types):
            yield f"{name} can now be {', '.join(sorted(new))}"
