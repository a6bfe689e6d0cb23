"""The bet sizes that a tree offers, by street and player."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from sidepot.errors import InvalidError, quoted
from sidepot.rules.betting import Round
from sidepot.rules.sizing import ALL_IN, BetSizer, pot_after_call

STREETS, PLAYERS = ("flop", "turn", "river"), ("oop", "ip")
MAX_SIZES = 20
AS_ASKED = BetSizer(committed=1)  # chips that nobody can match are left out
COMMITTING = BetSizer(committed=0.7)  # a bet of most of the stack might as well be all of it

_DECIMAL_COMMA = re.compile(r"(?<![0-9.])(?:[0-9],[0-9]{1,2}x|[0-9]{2,3},[0-9]%?(?![0-9.xc]))")


class Size(NamedTuple):
    amount: float
    unit: str = "%"  # "%" for a share of the pot, "x" for a multiple of the bet faced, and "c" for chips on top of it

    def __str__(self) -> str:
        if self.unit != "%":
            return f"{self.amount:.14g}{self.unit}"
        # A small fraction needs its sign, lest it be read as pots.
        return "allin" if self.amount == ALL_IN else f"{100 * self.amount:.14g}" + "%" * (self.amount < 0.05)

    def share(self, round: Round) -> float:
        """Of the pot after calling."""
        if self.unit == "%":
            return self.amount
        chips = (self.amount - 1) * round.price if self.unit == "x" else self.amount
        return chips / pot_after_call(round)


SizesLike: TypeAlias = str | Mapping[str, str]
Sizes: TypeAlias = dict[tuple[str, str], tuple[Size, ...]]  # by street and player
# The sizes on offer on a street (0 is the flop), to a player, for a bet or else for a raise.
SizesAt: TypeAlias = Callable[[int, int, bool], Sequence[Size]]


def read_sizes(text: str) -> tuple[Size, ...]:
    """From a list as a person types it, such as `"50, 2.5x, allin"`."""
    require_one_reading(str(text))
    return _sizes(str(text))


def read_shares(text: str) -> tuple[float, ...]:
    """Shares of the pot, smallest first, from percentages such as `"50,100,allin"`."""
    sizes = read_sizes(text)
    if other := next((size for size in sizes if size.unit != "%"), None):
        raise InvalidError(f"a size here is a percentage of the pot, or allin, not {quoted(str(other))}")
    return tuple(size.amount for size in sizes)


def require_one_reading(typed: str) -> None:
    """Whoever types 0.5 or 1.5 means pots, and whoever types 2,5x or 33,3 may mean one size."""
    if comma := _DECIMAL_COMMA.search(typed.lower()):
        raise InvalidError(
            f"the comma in {quoted(comma[0])} can be read in two ways: "
            f"write {comma[0].replace(',', '.')} for one size, or {comma[0].replace(',', ', ')} for two"
        )
    for word in re.split(r"[\s,;=]+", _joined(typed)):
        if re.fullmatch(r"[0-4]?\.[0-9]{1,6}", word) and float(word) % 1:
            raise InvalidError(
                f"sizes are percentages: for {word} times the pot write {100 * float(word):g}, "
                f"and for {word}% of it write {word}%"
            )


def _joined(text: str) -> str:
    """In lower case, with no space inside a size."""
    return re.sub(r"(?<=[0-9]) (?=[%xc](?![a-z]))", "", text.lower().replace("×", "x").replace("all in", "allin"))


def _sizes(text: str) -> tuple[Size, ...]:
    sizes = {_size(word) for word in _joined(text).replace(",", " ").split()}
    if len(sizes) > MAX_SIZES:
        raise InvalidError(f"give 1 to {MAX_SIZES} sizes")
    return tuple(sorted(sizes))


def _size(word: str) -> Size:
    if word in ("a", "allin", "all-in"):
        return Size(ALL_IN)
    unit = word[-1] if word[-1] in "xc" else "%"
    try:
        number = float(word.removesuffix(unit))
    except ValueError:
        number = 0
    if not number > (1 if unit == "x" else 0):
        raise InvalidError(
            "a size is a percentage of the pot above 0, a multiple of the bet above 1 (2.5x), chips (10c) or allin, "
            f"not {quoted(word)}"
        )
    return Size(number / 100 if unit == "%" else number, unit)


def as_text(sizes: SizesLike) -> str:
    if not isinstance(sizes, str | Mapping):
        raise InvalidError(f'sizes are text, like "50,100,allin", not {quoted(sizes)}')
    return sizes if isinstance(sizes, str) else "; ".join(f"{where}={these}" for where, these in sizes.items())


def read_size_table(text: str) -> Sizes:
    """From `"50,allin; river=50,100; ip turn=75; oop flop=none"`. The narrowest part that fits a spot decides it."""
    parts: dict[frozenset[str], tuple[Size, ...]] = {}
    for part in text.lower().split(";"):
        where, _, sizes = part.rpartition("=")
        names = frozenset(re.split(r"[\s.:]+", where)) - {""}
        if unknown := names - {*STREETS, *PLAYERS}:
            raise InvalidError(f"sizes can be for oop, ip, flop, turn or river, not {quoted(min(unknown))}")
        if names or sizes.strip():
            listed = () if sizes.strip() == "none" else _sizes(sizes)
            if parts.setdefault(names, listed) != listed:
                raise InvalidError(
                    f"{quoted(part.strip())} is a second list for the same spots: join sizes with commas"
                )
    table: Sizes = {(street, player): () for street in STREETS for player in PLAYERS}
    scopes = [(names & set(STREETS), names & set(PLAYERS), listed) for names, listed in parts.items()]
    for streets, players, chosen in sorted(scopes, key=lambda scope: 2 * bool(scope[0]) + bool(scope[1])):
        table |= {(street, player): chosen for street in streets or STREETS for player in players or PLAYERS}
    return table
