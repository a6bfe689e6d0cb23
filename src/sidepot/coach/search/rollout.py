"""One rollout: a walk through the betting with whole ranges, and one runout that every choice shares.

A street's lines are each valued as if checked down, which needs no luck. A few are then played on with the rollout's
cards, and only what the betting adds to that value is sampled.
"""

import math
from functools import cached_property
from random import Random

import numpy as np
from numpy.random import Generator

from sidepot.cards.card import DECK, Cards, mask_of
from sidepot.cards.equity import calculator
from sidepot.cards.evaluators.vector import BIT
from sidepot.cards.holdings import HOLDINGS, index_of
from sidepot.cards.ranges import Range
from sidepot.cards.showdown import BLOCKED
from sidepot.coach.search.context import SearchContext
from sidepot.coach.search.hero_equity import HeroEquity
from sidepot.coach.search.rollout_policy import SIZER, later_choice
from sidepot.coach.search.tree import SearchNode, unseen_discard
from sidepot.ranges import draw
from sidepot.ranges.deals import SampledDeals
from sidepot.rules import Action, Public, State
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.games import Phase
from sidepot.solver.prizes import Ending

_ROWS = {4: 96, 5: 384}  # the most of a sampled range, by the size of a hand
_RUNOUTS = {2: 90, 4: 40, 5: 96}  # behind a checked-down value
_LINES = 5  # through a street, heads-up. The decision's own street gets twice as many
_MULTIWAY_LINES, _FOLDED_LINES = 2, 8
_DRAWS = 6  # of the hero's
_DRAW_SKEW = 2.2  # those that make a strong hand are tried more often, and count for less
_LAST_SIZES = ((0, 0.5, 1, math.inf), (0, 1, math.inf), (math.inf,), (math.inf,))  # by the raises already made

# Where a street ends (None once the hero folds), its odds, and the hero's chips if that is the end of its hand.
Line = tuple[SearchNode | None, float, float]


class Rollout:
    def __init__(self, context: SearchContext, number: int, place: float) -> None:
        """`place` picks the runout, from 0 for the worst to 1 for the best."""
        beliefs, random = context.beliefs, context.beliefs.random(3, number)
        self._context = context
        self._tree = context.tree
        self._root = context.root
        self._view = beliefs.view
        self._seed = int(random.integers(2**62))
        self._random = Random()
        self._keeping = beliefs.view.hole  # through a draw
        self._equities: dict[tuple[Cards, Cards], HeroEquity] = {}
        self._draws: dict[Cards, list[tuple[HeroEquity, float]]] = {}
        if beliefs.sampled:
            rows = _ROWS[context.hole_cards] * min(context.effort + 0.25, 1) / (1 if context.heads_up else 1.5)
            parts = {
                seat: hands.for_rollout(number, context.most_rollouts, round(rows), random)
                for seat, hands in beliefs.ranges.items()
            }
            self._root = SearchNode(context.tree, beliefs.state, parts)
        if context.hole_cards < 5:
            runout = context.runouts[min(int(place * len(context.runouts)), len(context.runouts) - 1)]
            self._board = beliefs.view.board + tuple(DECK[card] for card in runout)
            if context.guide and context.heads_up and context.guide.complete:
                self._equities[beliefs.view.hole, beliefs.view.board] = context.guide

    @property
    def work(self) -> float:
        equities = [*self._equities.values(), *(equity for draws in self._draws.values() for equity, _ in draws)]
        return 300 + sum(equity.work + 120 for equity in equities if equity is not self._context.guide)

    def value(self, action: Action) -> tuple[float, float]:
        """In chips from the decision on: if checked down after this street, and what the later betting adds."""
        root, view, context = self._root, self._view, self._context
        if action.kind == "fold":
            return 0.0, 0.0
        behind = self._behind
        self._random.seed(self._seed)
        hole = view.hole
        if context.hole_cards == 5 and (view.kind == "discard" or not view.street):
            hole = draw.kept(hole, action.mask if view.kind == "discard" else draw.sound_discard(hole))
        equity = self._equity_at(hole, view.board)
        if view.kind == "discard":
            return self._checked_down(root, equity) - behind, self._later_bets(root, equity)
        usual = 2 * (_LINES if context.heads_up else _MULTIWAY_LINES), 1
        lines, followed = (math.inf, 2) if context.heads_up and context.hole_cards == 2 else usual
        now, later = self._street(root.after(action), view.street, equity, context.guide or equity, lines, followed)
        return now - behind, later

    @cached_property
    def _behind(self) -> float:
        """What values count from. With prizes, a fold's worth depends on what the others then do to each other."""
        view, context = self._view, self._context
        if not context.prizes:
            return view.stacks[view.seat]
        if view.kind != "bet":
            return context.ending(view.state).losing
        self._random.seed(self._seed)
        guide = context.guide or self._equity_at(view.hole, view.board)
        lines = self._lines(self._root.after(FOLD), view.street, guide, _FOLDED_LINES)
        return sum(odds * context.ending(end.state).losing for end, odds, _ in lines if end)

    def _equity_at(self, hole: Cards, board: Cards) -> HeroEquity:
        if (hole, board) not in self._equities:
            game = self._view.state.game
            seen = self._context.beliefs.seen | mask_of(board)
            most = _RUNOUTS[game.hole_cards]
            self._equities[hole, board] = HeroEquity.of(hole, board, seen, game, most, self._generator(len(board)))
        return self._equities[hole, board]

    def _generator(self, purpose: int) -> Generator:
        return np.random.default_rng([self._seed, purpose])

    def _street(
        self, node: SearchNode, street: int, equity: HeroEquity, guide: HeroEquity, lines: float, followed: int = 1
    ) -> tuple[float, float]:
        """The hero's chips on average if checked down after this street, and what the later betting adds."""
        value = 0.0
        later = 0.0
        unfinished = []
        for end, odds, behind in self._lines(node, street, guide, lines):
            if end is None or end.state.over:
                value += odds * behind
            elif _betting_is_over(end.state):
                value += odds * self._showdown(end, equity)
            else:
                value += odds * self._checked_down(end, equity)
                unfinished.append((end, odds))
        # A larger pot has more to add, so it is played on more often.
        stakes = [odds * end.state.pot**0.7 for end, odds in unfinished]
        for nth, share in self._sample(stakes, followed):
            end, odds = unfinished[nth]
            later += odds * share / stakes[nth] * self._later_bets(end, equity)
        return value, later

    def _lines(self, node: SearchNode, street: int, guide: HeroEquity, lines: float) -> list[Line]:
        """Every way that the street can end or, where there are more than about `lines`, a fair sample of them."""
        found: list[Line] = []
        hero, waiting = self._tree.seat, [(node, 1.0, lines)]
        while waiting:
            node, odds, lines = waiting.pop()
            state = node.state
            self._tree.work += 4
            if state.actor is None or state.street > street:
                found.append((node, odds, self._context.ending(state).losing if state.over else 0))
            elif state.actor != hero:
                replies = node.odds(guide)
                rare = [(action, chance) for action, chance in replies if chance * lines < 1]
                taken = [(action, chance) for action, chance in replies if chance * lines >= 1]
                chances = [chance for _, chance in rare]
                if rare:
                    picks = self._sample(chances, math.ceil(sum(chances) * lines))
                    taken += [(rare[nth][0], share) for nth, share in picks]
                waiting += [(node.after(action), odds * chance, lines * chance) for action, chance in taken]
            elif (action := self._choice(node, guide)) is FOLD:
                found.append((None, odds, self._context.folding(state)))
            else:
                waiting.append((node.after(action), odds, lines))
        return found

    def _sample(self, weights: list[float], count: int) -> list[tuple[int, float]]:
        """A systematic sample of about `count` indices, with unbiased weights that have the same sum."""
        if len(weights) <= max(count, 1):
            return list(enumerate(weights))
        step = sum(weights) / max(count, 1)
        roll = self._random.random()
        picked = []
        reached = 0.0
        taken = 0
        for nth, weight in enumerate(weights):
            reached += weight
            if hits := math.floor(reached / step + roll) - taken:
                picked.append((nth, hits * step))
                taken += hits
        return picked

    def _choice(self, node: SearchNode, guide: HeroEquity) -> Action:
        if node.state.phase is Phase.DISCARD:
            return unseen_discard(5 - len(self._keeping))
        if guide not in node.choices:
            exactly = not self._context.sampled and self._view.street == self._context.last_street
            node.choices[guide] = self._best(node, guide) if exactly else later_choice(node, guide)
        return node.choices[guide]

    def _best(self, node: SearchNode, equity: HeroEquity) -> Action:
        """Heads-up on the last street nothing is sampled, so the best later play can simply be found."""
        public = Public(node.state, self._tree.seat)
        start = len(self._view.history)
        made = sum([seat == public.seat and action.kind == "raise" for _, seat, action in public.history[start:]])
        best = FOLD
        most = self._context.folding(node.state) if public.to_call else -math.inf
        for action in (CALL, *SIZER.menu(public.state.round, _LAST_SIZES[made] if made < len(_LAST_SIZES) else ())):
            if (value := self._street(node.after(action), public.street, equity, equity, math.inf)[0]) > most + 1e-9:
                best, most = action, value
        return best

    def _checked_down(self, node: SearchNode, equity: HeroEquity) -> float:
        ending = self._context.ending(node.state)
        value = ending.losing + self._for_ties(node, ending, equity)
        for gain, rivals in ending.pots:
            value += gain * (equity.share([node.ranges[seat] for seat in rivals]) if rivals else 1)
        self._tree.work += 25 * len(node.ranges)
        return value

    def _for_ties(self, node: SearchNode, ending: Ending, equity: HeroEquity) -> float:
        """With prizes, a split pot is worth more than half of a win."""
        if not ending.tying:
            return 0.0
        hands = node.ranges[node.rivals[0]]
        halves, weights = equity.showdowns(hands.rows).halves, equity.weights(hands)
        self._tree.work += halves.size * 0.001
        tied, met = (np.count_nonzero(outcome, axis=0) @ weights for outcome in (halves == 1, halves != BLOCKED))
        return float(ending.tying * tied / met) if met else 0.0

    def _showdown(self, node: SearchNode, equity: HeroEquity) -> float:
        """With several opponents it is dealt out, so that no two of them hold the same card."""
        state = node.state
        context = self._context
        if len(state.live) == 2 and context.hole_cards == 2 and not equity.complete:
            if context.heads_up and not equity.board and not self._view.legal.can_raise and context.effort >= 1:
                return self._all_in_exactly(node, equity)
            context.sampled = True
        if len(state.live) == 2:
            return self._checked_down(node, equity)
        ranges = {seat: (hands.rows.final, equity.weights(hands)) for seat, hands in node.ranges.items()}
        count = 64 if state.street > self._view.street + 1 else 256
        deals = SampledDeals(
            ranges, mask_of(equity.hole), mask_of(equity.board), equity.seen, state.game, count, self._generator(9)
        )
        self._tree.work += 150 + count * len(ranges) * (0.1 * len(ranges) + 0.25 * (context.hole_cards == 4))
        if not deals.weights.any():
            return self._checked_down(node, equity)
        ending = context.ending(state)
        value = ending.losing
        for gain, rivals in ending.pots:
            value += gain * (float(np.average(deals.shares(rivals), weights=deals.weights)) if rivals else 1)
        return value

    def _all_in_exactly(self, node: SearchNode, equity: HeroEquity) -> float:
        """Over every board, which takes up to a second: worth it only where there is nothing else to work out."""
        (hands,), ending = node.ranges.values(), self._context.ending(node.state)
        weights = np.bincount(index_of(hands.rows.cards), hands.weights / hands.weights.max(), len(HOLDINGS))
        share = calculator.equity([equity.hole, Range(weights)], exact=True, threads=1).equity[0]
        won = sum(gain * (share if rivals else 1) for gain, rivals in ending.pots)
        return ending.losing + won + self._for_ties(node, ending, equity)

    def _later_bets(self, node: SearchNode, equity: HeroEquity) -> float:
        """What the later betting adds to the checked-down value, given this rollout's cards."""
        state, context = node.state, self._context
        context.sampled = True
        lines = _LINES if len(state.live) == 2 else _MULTIWAY_LINES
        if context.hole_cards < 5:
            board = self._board[: len(state.board) + state.cards_due]
            later = self._equity_at(equity.hole, board)
            if not (fit := _blocker_weight(node, equity, later)):
                return 0.0
            onward = node.dealt(board[len(state.board) :], later)
            played_on = sum(self._street(onward, state.street, later, later, lines))
            return fit * (played_on - self._checked_down(node, later))

        value = 0.0
        seed = self._random.random()
        self._keeping = equity.hole
        for later, odds in self._drawn(equity):
            if fit := _blocker_weight(node, equity, later):
                self._random.seed(seed)  # the same lines for each, so the opponents need be asked only once
                played_on = sum(self._street(node, state.street, later, later, lines))
                value += odds * fit * (played_on - self._checked_down(node, later))
        return value

    def _drawn(self, equity: HeroEquity) -> list[tuple[HeroEquity, float]]:
        """A spread of the hands that the hero's draw may make, with their odds."""
        if equity.hole not in self._draws:
            runouts, count = equity.runouts, min(_DRAWS, len(equity.runouts))
            edges = np.unique(np.round(len(runouts) * (1 - np.linspace(1, 0, count + 1) ** _DRAW_SKEW)).astype(int))
            picks = runouts[self._generator(8).integers(edges[:-1], edges[1:])].tolist()
            self._draws[equity.hole] = [
                (
                    HeroEquity(equity.hole + _cards(new), (), equity.seen | new, equity.game, np.zeros(1, np.int64)),
                    width / len(runouts),
                )
                for new, width in zip(picks, np.diff(edges).tolist(), strict=True)
            ]
        return self._draws[equity.hole]


def _betting_is_over(state: State) -> bool:
    return state.phase is Phase.SHOWDOWN or (state.phase is Phase.BOARD and not state.round.contested)


def _cards(mask: int) -> Cards:
    return tuple(DECK[card] for card in np.flatnonzero(BIT[:52] & mask))


def _blocker_weight(node: SearchNode, before: HeroEquity, after: HeroEquity) -> float:
    """How much likelier the new cards are, given these ranges, than they are from a full deck."""
    unseen = 52 - before.seen.bit_count()
    new = (after.seen ^ before.seen).bit_count()
    fit = 1.0
    for seat in node.rivals:
        hands = node.ranges[seat]
        usual = math.comb(unseen - int(hands.rows.taken[0]).bit_count(), new) / math.comb(unseen, new)
        fit *= after.against(hands)[0] / max(before.against(hands)[0], 1e-300) / usual
    return fit
