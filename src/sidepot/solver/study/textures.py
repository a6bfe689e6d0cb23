"""A flop's texture: its high card, and whether it is paired, suited and connected."""

from functools import cache
from typing import NamedTuple

from sidepot.cards.card import RANKS, Cards


class Texture(NamedTuple):
    high: str
    paired: str
    suited: str
    connected: str


# For each field of a texture, its kinds in the order that a report lists them.
KINDS = {
    "high": ("ace", "king", "queen", "jack or ten", "nine or lower"),
    "paired": ("unpaired", "paired"),
    "suited": ("rainbow", "two-tone", "monotone"),
    "connected": ("disconnected", "semi-connected", "connected"),
}
TITLES = {"high": "High card", "paired": "Pairs", "suited": "Suits", "connected": "Straights"}

_HIGH = {"A": "ace", "K": "king", "Q": "queen", "J": "jack or ten", "T": "jack or ten"}
_ACE_LOW = f"A{RANKS}"
_STRAIGHTS = [set(_ACE_LOW[low : low + 5]) for low in range(10)]
_OPEN_ENDED = [set(RANKS[low : low + 4]) for low in range(9)]  # 2345 to TJQK


def texture_of(flop: Cards) -> Texture:
    """Three of a kind counts as paired."""
    ranks = frozenset(RANKS[card.rank] for card in flop)
    suits = {card.suit for card in flop}
    return Texture(
        high=_HIGH.get(max(ranks, key=RANKS.index), "nine or lower"),
        paired="unpaired" if len(ranks) == 3 else "paired",
        suited=KINDS["suited"][3 - len(suits)],
        connected=_connectedness(ranks),
    )


@cache
def _connectedness(ranks: frozenset[str]) -> str:
    """By the best that two hole cards can make: a straight, an open-ended draw, or neither."""
    if any(len(ranks & straight) == 3 for straight in _STRAIGHTS):
        return "connected"
    return "semi-connected" if any(len(ranks & draw) == 2 for draw in _OPEN_ENDED) else "disconnected"
