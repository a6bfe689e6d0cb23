"""What the rollouts of one decision share."""

import numpy as np
from numpy.random import Generator

from sidepot.cards.holdings import Holdings
from sidepot.coach.opponent_ranges import OpponentRanges
from sidepot.coach.search.hero_equity import HeroEquity
from sidepot.coach.search.tree import SearchNode, SearchTree
from sidepot.ranges.deals import leading
from sidepot.ranges.weighted import dealt, unseen_cards
from sidepot.rules import Act, State
from sidepot.rules.action import FOLD
from sidepot.solver.prizes import Ending, PotWorth, by_prizes, ending_for

_ICM = 150  # microseconds for an ending, on average
_MOST_ROLLOUTS = 240
_PARTS = 12  # that a sampled range is cut into: one for each rollout
# To sort runouts by the hero's strength: how many runouts and rival holdings, by the number of hole cards.
_RUNOUTS = {2: 1024, 4: 192}
_RIVALS = {2: 64, 4: 24}


class SearchContext:
    """In hold'em, the rollouts share the whole of this street's betting."""

    def __init__(self, beliefs: OpponentRanges, effort: float) -> None:
        view = beliefs.view
        state = beliefs.state
        random = beliefs.random(2)
        self.beliefs = beliefs
        self.effort = effort
        self.prizes = by_prizes(state.setup)
        self.hole_cards = state.game.hole_cards
        self.tree = SearchTree(state, view.seat, beliefs.opponents)
        self.heads_up = len(beliefs.ranges) == 1
        self.last_street = len(state.game.streets) - 1
        self.sampled = beliefs.sampled or not self.heads_up  # has chance had any part in the values?
        scale = max(effort, 1)
        self.most_rollouts = round(_PARTS * min(scale, 8) if beliefs.sampled else _MOST_ROLLOUTS * scale)
        self.stratified = not state.game.draws and state.street < self.last_street
        # Several hold'em ranges keep the rows that they share, which are then scored only once.
        ranges = {seat: hands.packed() if self.heads_up else hands for seat, hands in beliefs.ranges.items()}
        self.root = SearchNode(self.tree, state, ranges)
        self.guide: HeroEquity | None = None  # for choices on this street, where all the rollouts have the same ranges
        if state.game.draws:
            return
        self.runouts = _sorted_runouts(beliefs, random)
        if not beliefs.sampled:
            most = 1081 if self.heads_up and (view.board or effort >= 1) else 256
            self.guide = HeroEquity.of(view.hole, view.board, beliefs.seen, state.game, most, random)

    def ending(self, state: State) -> Ending:
        """What the hero has once a street is over, in chips. With prizes, each chip has the mean worth of all."""
        hero = self.tree.seat
        if self.prizes:
            self.tree.work += _ICM
            return ending_for(self.prizes, state.round, hero).times(self.prizes.big_blind)
        pots = () if state.over else [pot for pot in state.pots if hero in pot.seats]
        worths = [PotWorth(pot.chips, tuple([seat for seat in pot.seats if seat != hero])) for pot in pots]
        return Ending(state.stacks[hero], tuple(worths))

    def folding(self, state: State) -> float:
        """The same, if the hero folds now."""
        if not self.prizes:
            return state.stacks[self.tree.seat]
        return self.ending(state.apply(Act(self.tree.seat, FOLD))).losing


def _sorted_runouts(beliefs: OpponentRanges, random: Generator) -> Holdings:
    """Runouts, from those that leave the hero weakest along the way to the strongest."""
    view, to_come = beliefs.view, 5 - len(beliefs.view.board)
    if to_come < 2:
        cards = unseen_cards(beliefs.seen)[:, None] if to_come else np.zeros((1, 0), np.uint8)
    else:
        cards = dealt(beliefs.seen, _RUNOUTS[len(view.hole)], to_come, random)
    ranges = [hands.thinned(_RIVALS[len(view.hole)], random) for hands in beliefs.ranges.values()]
    strength = np.zeros(len(cards))
    for size in range(max(len(view.board) + 1, 3), 6):
        more = cards[:, : size - len(view.board)]
        strength += (1 + (size == 5)) * leading(view.state.game, view.hole, view.board, more, ranges)
    return cards[np.argsort(strength, kind="stable")]
