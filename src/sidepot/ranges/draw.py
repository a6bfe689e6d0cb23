"""Five-card draw: what a range becomes when it throws cards away, and what the hero's hand might."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from sidepot.cards.card import Cards, mask_of
from sidepot.cards.hand_classes.five_card_draw import read_fives
from sidepot.cards.holdings import Holdings, Masks, Weights
from sidepot.cards.showdown import showdown_values
from sidepot.ranges.weighted import HoldingRows, Numbers, Odds, WeightedRange, dealt, high_to_low, masks_of
from sidepot.rules import Game

_PLACES = np.arange(5)


def fresh_rows(seen: int, count: int, random: Generator) -> HoldingRows:
    cards = dealt(seen, count, 10, random)
    hands = high_to_low(cards[:, :5])
    return HoldingRows(hands, masks_of(cards), masks_of(hands), cards[:, 5:], random.random(count))


def sound_discard(hole: Cards) -> int:
    return int(read_fives(np.array([hole], np.uint8), 0).discards[0])


def kept(hole: Cards, mask: int) -> Cards:
    """`hole` is sorted from high to low, as a view's is."""
    return tuple(card for place, card in enumerate(hole) if not mask >> place & 1)


def replacements(game: Game, keeping: Cards, seen: int, count: int, random: Generator) -> Masks:
    """Sets of new cards, from those that make the worst hand to those that make the best."""
    if len(keeping) == 5:
        return np.zeros(1, np.int64)
    new = masks_of(dealt(seen, count, 5 - len(keeping), random))
    values = showdown_values(game.ranking, new | mask_of(keeping), 0, game.hole_cards)
    return np.asarray(new[np.argsort(values, kind="stable")])


def forecast(hands: WeightedRange, odds: Odds) -> WeightedRange:
    """The same range, with the hands that it would end up with."""
    final = masks_of(_redrawn(hands.rows, _thrown(hands, odds)))
    return WeightedRange(replace(hands.rows, final=final), hands.weights)


def by_count(hands: WeightedRange, odds: Odds) -> dict[int, WeightedRange]:
    """The range after each number of cards that it may take."""
    thrown = _thrown(hands, odds)
    rows, counts = _after(hands.rows, thrown), np.bitwise_count(thrown)
    return {
        count: WeightedRange(rows, hands.weights * (counts == count))
        for count in np.unique(counts[hands.held]).tolist()
    }


def having_drawn(hands: WeightedRange, odds: Odds, count: int, floor: float = 0.0) -> WeightedRange:
    """The range, given that it took so many cards. With the chance `floor`, any hand throws its least useful ones."""
    fitting = {action.mask: column for action, column in odds.items() if action.mask.bit_count() == count}
    table = np.column_stack([*fitting.values(), np.full(len(hands.held), floor)])
    sound = read_fives(hands.rows.cards, 0).discards[:, None] >> _PLACES & 1
    thrown = (np.argsort(np.argsort(-(10 * sound + _PLACES))) < count) @ (1 << _PLACES)
    picks = _picks(hands, table)
    thrown[hands.held] = np.where(picks < len(fitting), np.array([*fitting, 0])[picks], thrown[hands.held])
    return WeightedRange(_after(hands.rows, thrown), hands.times(table.sum(axis=1)).weights)


def _picks(hands: WeightedRange, table: Weights) -> Numbers:
    assert hands.rows.rolls is not None
    ends = np.cumsum(table, axis=1)
    return np.asarray((ends[:, :-1] <= ends[:, -1:] * hands.rows.rolls[hands.held, None]).sum(axis=1))


def _thrown(hands: WeightedRange, odds: Odds) -> Numbers:
    thrown = np.zeros(len(hands.weights), np.intp)
    thrown[hands.held] = np.array([action.mask for action in odds])[_picks(hands, np.column_stack([*odds.values()]))]
    return thrown


def _redrawn(rows: HoldingRows, thrown: Numbers) -> Holdings:
    assert rows.spare is not None
    return np.where(thrown[:, None] >> _PLACES & 1, rows.spare, rows.cards)


def _after(rows: HoldingRows, thrown: Numbers) -> HoldingRows:
    cards = high_to_low(_redrawn(rows, thrown))
    final = masks_of(cards)
    return HoldingRows(cards, rows.taken, final, guides=rows.guides)
