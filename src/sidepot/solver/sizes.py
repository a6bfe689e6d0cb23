"""The bet sizes that a tree offers, by street and player."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from sidepot.errors import InvalidError, quoted
from sidepot.rules import Action
from sidepot.rules.betting import Round

STREETS, PLAYERS = ("flop", "turn", "river"), ("oop", "ip")
MAX_SIZES = 20
ALL_IN = math.inf
COMMITTED = 0.7  # a bet of more of the stack than this might as well be all of it

SizesLike: TypeAlias = str | Mapping[str, str]
Sizes: TypeAlias = dict[tuple[str, str], tuple[float, ...]]  # by street and player: shares of the pot


def sized(round: Round, shares: Iterable[float], committed: float = 1.0) -> list[Action]:
    """The legal bets nearest to these shares of the pot. One of over `committed` of the largest becomes that."""
    legal = round.legal()
    if legal.max_raise_to is None:
        return []
    # A hair more, so that a half which floats put just below still rounds up.
    totals = [round.price + share * (round.pot + legal.to_call) + 1e-6 for share in shares]
    most = min(legal.max_raise_to, _matched(round))
    return list(dict.fromkeys(legal.raise_near(most if total > committed * most else total) for total in totals))


def share_of(round: Round, action: Action) -> float:
    """Of the pot after calling, and 0 for a call. Chips that nobody can match don't count."""
    if action.kind != "raise":
        return 0.0
    return (min(action.to, _matched(round)) - round.price) / (round.pot + round.to_call(round.queue[0]))


def _matched(round: Round) -> int:
    """The largest total that anyone could call from the seat to act."""
    return max(round.stacks[other] + round.bets[other] for other in round.live if other != round.queue[0])


def read_shares(text: str) -> tuple[float, ...]:
    """Shares of the pot, smallest first, from percentages such as `"50,100,allin"`."""
    require_percentages(str(text))
    return _shares(str(text))


def require_percentages(typed: str) -> None:
    """Whoever types 0.5 or 1.5 means pots."""
    for word in re.split(r"[\s,;=]+", typed):
        if re.fullmatch(r"[0-4]?\.[0-9]{1,6}", word) and float(word) % 1:
            raise InvalidError(
                f"sizes are percentages: for {word} times the pot write {100 * float(word):g}, "
                f"and for {word}% of it write {word}%"
            )


def _shares(text: str) -> tuple[float, ...]:
    sizes = set()
    for word in text.lower().replace(",", " ").split():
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
    parts: dict[frozenset[str], tuple[float, ...]] = {}
    for part in text.lower().split(";"):
        where, _, sizes = part.rpartition("=")
        names = frozenset(re.split(r"[\s.:]+", where)) - {""}
        if unknown := names - {*STREETS, *PLAYERS}:
            raise InvalidError(f"sizes can be for oop, ip, flop, turn or river, not {quoted(min(unknown))}")
        if names or sizes.strip():
            shares = () if sizes.strip() == "none" else _shares(sizes)
            if parts.setdefault(names, shares) != shares:
                raise InvalidError(
                    f"{quoted(part.strip())} is a second list for the same spots: join sizes with commas"
                )
    table: Sizes = {(street, player): () for street in STREETS for player in PLAYERS}
    scopes = [(names & set(STREETS), names & set(PLAYERS), shares) for names, shares in parts.items()]
    for streets, players, chosen in sorted(scopes, key=lambda scope: 2 * bool(scope[0]) + bool(scope[1])):
        table |= {(street, player): chosen for street in streets or STREETS for player in players or PLAYERS}
    return table
