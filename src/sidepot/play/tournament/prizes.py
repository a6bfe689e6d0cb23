"""The prize pool, split into whole chips that add up exactly."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import ceil

_PAID_SHARE = 0.15  # of a large field
_SMALL_FIELDS = ((4, (100,)), (6, (65, 35)), (20, (50, 30, 20)))  # up to so many players


@lru_cache(maxsize=256)
def split_pool(pool: int, players: int, payouts: tuple[float, ...] | None = None) -> tuple[int, ...]:
    """From first place down. With fewer players than `payouts`, those that remain share the pool in proportion."""
    shares = [Fraction(str(share)) for share in payouts[:players]] if payouts else usual_shares(players)
    whole = sum(shares)
    return _with_odd_chips([pool * share // whole for share in shares], pool)


def usual_shares(players: int) -> list[Fraction]:
    """In a large field second place gets half of first, third a third, and so on."""
    for most, percentages in _SMALL_FIELDS:
        if players <= most:
            return [Fraction(share) for share in percentages]
    return [Fraction(1, place) for place in range(1, ceil(players * _PAID_SHARE) + 1)]


def share_tie(prizes: Sequence[int], place: int, players: int) -> tuple[int, ...]:
    """For players who tie for a place, and so fill the places after it too."""
    chips = sum(prizes[place - 1 : place - 1 + players])
    return _with_odd_chips([chips // players] * players, chips)


def _with_odd_chips(amounts: list[int], total: int) -> tuple[int, ...]:
    """One each, from the top."""
    odd = total - sum(amounts)
    return tuple(amount + (index < odd) for index, amount in enumerate(amounts))
