"""A hand's draws by name, and its outs."""

from dataclasses import dataclass
from math import comb

import numpy as np

from sidepot.cards.card import BITS, DECK, Cards, CardsLike, mask_of, parse_cards, require_distinct
from sidepot.cards.equity.by_holding import strength_by_holding
from sidepot.cards.equity.spot import RangeLike, read_range
from sidepot.cards.hand_classes.draws import flush_cards, straight_ranks
from sidepot.cards.holdings import INDEX, MASKS
from sidepot.cards.value import ALL_RANKS, FULL_HOUSE, STRAIGHT, score
from sidepot.errors import InvalidError
from sidepot.kernels.jit import kernel


@dataclass(frozen=True, slots=True)
class Outs:
    cards: Cards
    draws: tuple[str, ...]  # such as "flush draw" and "gutshot"
    next_card: float  # the chance that the next card is an out
    by_river: float  # that any card to come is


def outs(hand: CardsLike, board: CardsLike, against: RangeLike | None = None) -> Outs:
    """On a flop or turn: the cards that complete a straight or a flush.

    With `against`, they are instead the cards that take the hand from behind that hand or range to ahead of it.
    """
    hole, shared = parse_cards(hand), parse_cards(board)
    if len(hole) != 2 or len(shared) not in (3, 4):
        raise InvalidError(f"outs need 2 hole cards and a board of 3 or 4, not {len(hole)} and {len(shared)}")
    require_distinct(hole + shared)
    seen = mask_of(hole + shared)
    straights, flushes = (
        _completions(mask_of(hole), mask_of(shared)) if score(hole + shared) >> 26 < FULL_HOUSE else (0, 0)
    )
    if against is None:
        unseen = [card for card in DECK if not BITS[card] & seen]
        cards = [card for card in unseen if BITS[card] & flushes or straights >> card.rank & 1]
    else:
        weights = read_range(against, seen)
        theirs = int(np.bitwise_and.reduce(MASKS[weights > 0]))  # in every hand of the range
        unseen = [card for card in DECK if not BITS[card] & (seen | theirs)]
        behind = strength_by_holding(weights, shared)[INDEX[hole]] <= 0.5
        cards = [card for card in unseen if behind and strength_by_holding(weights, (*shared, card))[INDEX[hole]] > 0.5]
    to_come = 5 - len(shared)
    by_river = 1 - comb(len(unseen) - len(cards), to_come) / comb(len(unseen), to_come)
    return Outs(tuple(cards), _names(hole, shared, straights, flushes), len(cards) / len(unseen), by_river)


@kernel
def _completions(hole: int, board: int) -> tuple[int, int]:
    """The ranks that make a straight, and the cards that make a flush."""
    flushes = flush_cards(hole, board)
    return (0, 0) if flushes < 0 else (straight_ranks(hole, board), flushes)


@kernel
def _has_backdoor_straight(hole: int, board: int) -> bool:
    found = 0
    for rank in range(13):
        found |= straight_ranks(hole, board | 1 << rank)
    return found != 0


def _names(hole: Cards, board: Cards, straights: int, flushes: int) -> tuple[str, ...]:
    names, own, made = [], mask_of(hole), score(hole + board) >> 26
    if flushes:
        suit = ALL_RANKS << (flushes.bit_length() - 1) // 16 * 16
        names.append("nut flush draw" if own & suit > flushes else "flush draw")
    if straights:
        ends = straights << 1 | straights >> 12  # the ace counts at both ends
        two_ends = ends & ends >> 5
        names.append(
            "open-ended straight draw" if two_ends else "gutshot" if straights.bit_count() == 1 else "double gutshot"
        )
    if len(board) == 3 and made < STRAIGHT:
        suits = [card.suit for card in hole + board]
        if any(suits.count(card.suit) == 3 for card in hole):
            names.append("backdoor flush draw")
        if not straights and _has_backdoor_straight(own, mask_of(board)):
            names.append("backdoor straight draw")
    ranks = [card.rank for card in board]
    if made < STRAIGHT and hole[0].rank != hole[1].rank and not any(card.rank in ranks for card in hole):
        names += ["one overcard", "two overcards"][(over := sum(card.rank > max(ranks) for card in hole)) - 1 : over]
    return tuple(names)
