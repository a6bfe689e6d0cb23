"""What the trials of one look ahead share."""

import numpy as np
from numpy.random import Generator

from sidepot.cards.holdings import Holdings
from sidepot.coach.opponent_ranges import OpponentRanges
from sidepot.coach.search.hero_equity import HeroEquity
from sidepot.coach.search.tree import SearchNode, SearchTree
from sidepot.ranges.deals import leading
from sidepot.ranges.weighted import dealt, unseen_cards

_MOST_TRIALS = 240
_PARTS = 12  # that a sampled range is cut into: one for each trial
_BOARDS, _RIVALS = {2: 1024, 4: 192}, {2: 64, 4: 24}  # to put futures in order, by the size of a hand


class SearchContext:
    """In hold'em, the trials share the whole of this street's betting."""

    def __init__(self, reading: OpponentRanges, effort: float) -> None:
        view, state, random = reading.view, reading.state, reading.random(2)
        self.reading, self.effort, self.size = reading, effort, state.game.hole_cards
        self.tree = SearchTree(state, view.seat, reading.opponents)
        self.alone, self.last = len(reading.ranges) == 1, len(state.game.streets) - 1
        self.sampled = reading.sampled or not self.alone  # has chance had any part in the values?
        self.most_trials = round(_PARTS * min(max(effort, 1), 8) if reading.sampled else _MOST_TRIALS * max(effort, 1))
        self.stratified = not state.game.draws and state.street < self.last
        # Several hold'em ranges keep the rows that they share, which are then scored only once.
        ranges = {seat: hands.packed() if self.alone else hands for seat, hands in reading.ranges.items()}
        self.root = SearchNode(self.tree, state, ranges)
        self.guide: HeroEquity | None = None  # for choices on this street, where all the trials have the same ranges
        if state.game.draws:
            return
        self.boards = _boards_in_order(reading, random)
        if not reading.sampled:
            most = 1081 if self.alone and (view.board or effort >= 1) else 256
            self.guide = HeroEquity.of(view.hole, view.board, reading.seen, state.game, most, random)


def _boards_in_order(reading: OpponentRanges, random: Generator) -> Holdings:
    """Ways to finish the board, from those that leave the viewer weakest along the way to the strongest."""
    view, to_come = reading.view, 5 - len(reading.view.board)
    if to_come < 2:
        cards = unseen_cards(reading.seen)[:, None] if to_come else np.zeros((1, 0), np.uint8)
    else:
        cards = dealt(reading.seen, _BOARDS[len(view.hole)], to_come, random)
    ranges = [hands.thinned(_RIVALS[len(view.hole)], random) for hands in reading.ranges.values()]
    strength = np.zeros(len(cards))
    for size in range(max(len(view.board) + 1, 3), 6):
        more = cards[:, : size - len(view.board)]
        strength += (1 + (size == 5)) * leading(view.state.game, view.hole, view.board, more, ranges)
    return cards[np.argsort(strength, kind="stable")]
