"""The bet sizes that a tree offers, by street and player."""

import math
import re
from collections.abc import Mapping
from typing import TypeAlias

from sidepot.errors import InvalidError, quoted

STREETS, PLAYERS = ("flop", "turn", "river"), ("oop", "ip")
MAX_SIZES = 20
ALL_IN = math.inf

SizesLike: TypeAlias = str | Mapping[str, str]
Sizes: TypeAlias = dict[tuple[str, str], tuple[float, ...]]  # by street and player: shares of the pot


def read_shares(text: str) -> tuple[float, ...]:
    """Shares of the pot, smallest first, from percentages such as `"50,100,allin"`."""
    sizes = set()
    for word in str(text).lower().replace(",", " ").split():
        try:
            size = ALL_IN if word in ("allin", "all-in") else float(word.removesuffix("%")) / 100
        except ValueError:
            size = 0
        if not size > 0:
            raise InvalidError(f"a size is a percentage of the pot above 0, or allin, not {quoted(word)}")
        sizes.add(size)
    if len(sizes) > MAX_SIZES:
        raise InvalidError(f"give 1 to {MAX_SIZES} sizes")
    return tuple(sorted(sizes))


def as_text(sizes: SizesLike) -> str:
    if not isinstance(sizes, str | Mapping):
        raise InvalidError(f'sizes are text, like "50,100,allin", not {quoted(sizes)}')
    return sizes if isinstance(sizes, str) else "; ".join(f"{where}={these}" for where, these in sizes.items())


def read_size_table(text: str) -> Sizes:
    """From `"50,allin; river=50,100; ip turn=75; oop flop=none"`. The narrowest part that fits a spot decides it."""
    parts = []
    for part in text.lower().split(";"):
        where, _, sizes = part.rpartition("=")
        names = set(re.split(r"[\s.:]+", where)) - {""}
        if unknown := names - {*STREETS, *PLAYERS}:
            raise InvalidError(f"sizes can be for oop, ip, flop, turn or river, not {quoted(min(unknown))}")
        if names or sizes.strip():
            streets, players = names & set(STREETS), names & set(PLAYERS)
            parts.append((streets, players, () if sizes.strip() == "none" else read_shares(sizes)))
    table: Sizes = {(street, player): () for street in STREETS for player in PLAYERS}
    for streets, players, chosen in sorted(parts, key=lambda part: 2 * bool(part[0]) + bool(part[1])):
        table |= {(street, player): chosen for street in streets or STREETS for player in players or PLAYERS}
    return table
