"""One trial: a walk through the betting with whole ranges, and one future that every choice shares.

A street's lines are each valued as if checked down, which needs no luck. A few are then played on with the trial's
cards, and only what the betting adds to that value is sampled.
"""

import math
from random import Random

import numpy as np
from numpy.random import Generator

from sidepot.cards.card import DECK, Cards, mask_of
from sidepot.cards.equity.calculator import equity
from sidepot.cards.evaluators.vector import BIT
from sidepot.cards.holdings import HOLDINGS, index_of
from sidepot.cards.ranges import Range
from sidepot.coach.search.context import SearchContext
from sidepot.coach.search.hero_equity import HeroEquity
from sidepot.coach.search.rollout_policy import SIZER, later_choice
from sidepot.coach.search.tree import SearchNode, unseen_discard
from sidepot.ranges import draw
from sidepot.ranges.deals import SampledDeals
from sidepot.rules import Action, Public, State
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.games import Phase

_ROWS = {4: 96, 5: 384}  # the most of a sampled range, by the size of a hand
_FUTURES = {2: 90, 4: 40, 5: 96}  # behind a checked-down value
_LINES, _CROWDED_LINES = 5, 2  # through a street, heads-up and otherwise. The decision's own street gets twice as many
_DRAWS, _DRAW_SKEW = 6, 2.2  # of the viewer's. Those that make a strong hand are tried more often, and count for less
_LAST_SIZES = ((0, 0.5, 1, math.inf), (0, 1, math.inf), (math.inf,), (math.inf,))  # by the raises already made

Line = tuple[
    SearchNode | None, float, int
]  # where a street ends (None once the viewer folds), its odds, and chips behind


class Rollout:
    def __init__(self, search: SearchContext, number: int, place: float) -> None:
        """`place` picks the future, from 0 for the worst to 1 for the best."""
        reading, random = search.reading, search.reading.random(3, number)
        self._search, self._tree, self._root, self._view = search, search.tree, search.root, reading.view
        self._seed = int(random.integers(2**62))
        self._random = Random()
        self._keeping = reading.view.hole  # through a draw
        self._sights: dict[tuple[Cards, Cards], HeroEquity] = {}
        self._draws: dict[Cards, list[tuple[HeroEquity, float]]] = {}
        if reading.sampled:
            rows = _ROWS[search.size] * min(search.effort + 0.25, 1) / (1 if search.alone else 1.5)
            parts = {
                seat: hands.for_trial(number, search.most_trials, round(rows), random)
                for seat, hands in reading.ranges.items()
            }
            self._root = SearchNode(search.tree, reading.state, parts)
        if search.size < 5:
            future = search.boards[min(int(place * len(search.boards)), len(search.boards) - 1)]
            self._board = reading.view.board + tuple(DECK[card] for card in future)
            if search.guide and search.alone and search.guide.complete:
                self._sights[reading.view.hole, reading.view.board] = search.guide

    @property
    def work(self) -> float:
        sights = [*self._sights.values(), *(sight for draws in self._draws.values() for sight, _ in draws)]
        return 300 + sum(sight.work + 120 for sight in sights if sight is not self._search.guide)

    def value(self, action: Action) -> tuple[float, float]:
        """In chips from the decision on: if checked down after this street, and what the later betting adds."""
        root, view, search = self._root, self._view, self._search
        if action.kind == "fold":
            return 0.0, 0.0
        self._random.seed(self._seed)
        hole = view.hole
        if search.size == 5 and (view.kind == "discard" or not view.street):
            hole = draw.kept(hole, action.mask if view.kind == "discard" else draw.sound_discard(hole))
        sight, behind = self._sight(hole, view.board), view.stacks[view.seat]
        if view.kind == "discard":
            return self._checked_down(root, sight) - behind, self._still_to_come(root, sight)
        usual = 2 * (_LINES if search.alone else _CROWDED_LINES), 1
        lines, followed = (math.inf, 2) if search.alone and search.size == 2 else usual
        now, later = self._street(root.after(action), view.street, sight, search.guide or sight, lines, followed)
        return now - behind, later

    def _sight(self, hole: Cards, board: Cards) -> HeroEquity:
        if (hole, board) not in self._sights:
            game, seen = self._view.state.game, self._search.reading.seen | mask_of(board)
            most = _FUTURES[game.hole_cards]
            self._sights[hole, board] = HeroEquity.of(hole, board, seen, game, most, self._generator(len(board)))
        return self._sights[hole, board]

    def _generator(self, purpose: int) -> Generator:
        return np.random.default_rng([self._seed, purpose])

    def _street(
        self, node: SearchNode, street: int, sight: HeroEquity, guide: HeroEquity, lines: float, followed: int = 1
    ) -> tuple[float, float]:
        """The viewer's chips on average if checked down after this street, and what the later betting adds."""
        value, later, unfinished = 0.0, 0.0, []
        for end, odds, behind in self._lines(node, street, guide, lines):
            if end is None or end.state.over:
                value += odds * behind
            elif _betting_is_over(end.state):
                value += odds * self._showdown(end, sight)
            else:
                value += odds * self._checked_down(end, sight)
                unfinished.append((end, odds))
        # A larger pot has more to add, so it is played on more often.
        stakes = [odds * end.state.pot**0.7 for end, odds in unfinished]
        for nth, share in self._some(stakes, followed):
            end, odds = unfinished[nth]
            later += odds * share / stakes[nth] * self._still_to_come(end, sight)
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
                found.append((node, odds, state.stacks[hero]))
            elif state.actor != hero:
                replies = node.odds(guide)
                rare = [(action, chance) for action, chance in replies if chance * lines < 1]
                taken = [(action, chance) for action, chance in replies if chance * lines >= 1]
                chances = [chance for _, chance in rare]
                if rare:
                    taken += [
                        (rare[nth][0], share) for nth, share in self._some(chances, math.ceil(sum(chances) * lines))
                    ]
                waiting += [(node.after(action), odds * chance, lines * chance) for action, chance in taken]
            elif (action := self._choice(node, guide)) is FOLD:
                found.append((None, odds, state.stacks[hero]))
            else:
                waiting.append((node.after(action), odds, lines))
        return found

    def _some(self, weights: list[float], count: int) -> list[tuple[int, float]]:
        """About so many places in the list, with weights that are right on average and have the same sum."""
        if len(weights) <= max(count, 1):
            return list(enumerate(weights))
        step, roll, count = sum(weights) / max(count, 1), self._random.random(), 0
        picked, reached = [], 0.0
        for nth, weight in enumerate(weights):
            reached += weight
            if hits := math.floor(reached / step + roll) - count:
                picked.append((nth, hits * step))
                count += hits
        return picked

    def _choice(self, node: SearchNode, guide: HeroEquity) -> Action:
        if node.state.phase is Phase.DISCARD:
            return unseen_discard(5 - len(self._keeping))
        if guide not in node.choices:
            exactly = not self._search.sampled and self._view.street == self._search.last
            node.choices[guide] = self._best(node, guide) if exactly else later_choice(node, guide)
        return node.choices[guide]

    def _best(self, node: SearchNode, sight: HeroEquity) -> Action:
        """Heads-up on the last street nothing is sampled, so the best later play can simply be found."""
        public, start = Public(node.state, self._tree.seat), len(self._view.history)
        made = sum([seat == public.seat and action.kind == "raise" for _, seat, action in public.history[start:]])
        best, most = FOLD, public.stacks[public.seat] if public.to_call else -math.inf
        for action in (CALL, *SIZER.menu(public.state.round, _LAST_SIZES[made] if made < len(_LAST_SIZES) else ())):
            if (value := self._street(node.after(action), public.street, sight, sight, math.inf)[0]) > most + 1e-9:
                best, most = action, value
        return best

    def _checked_down(self, node: SearchNode, sight: HeroEquity) -> float:
        hero = self._tree.seat
        value = float(node.state.stacks[hero])
        for pot in node.state.pots:
            if hero in pot.seats:
                ranges = [node.ranges[seat] for seat in pot.seats if seat != hero]
                value += pot.chips * (sight.share(ranges) if ranges else 1)
        self._tree.work += 25 * len(node.ranges)
        return value

    def _showdown(self, node: SearchNode, sight: HeroEquity) -> float:
        """With several opponents it is dealt out, so that no two of them hold the same card."""
        state, hero, search = node.state, self._tree.seat, self._search
        if len(state.live) == 2 and search.size == 2 and not sight.complete:
            if search.alone and not sight.board and not self._view.legal.can_raise and search.effort >= 1:
                return self._all_in_exactly(node, sight)
            search.sampled = True
        if len(state.live) == 2:
            return self._checked_down(node, sight)
        ranges = {seat: (hands.rows.final, sight.weights(hands)) for seat, hands in node.ranges.items()}
        count = 64 if state.street > self._view.street + 1 else 256
        deals = SampledDeals(
            ranges, mask_of(sight.hole), mask_of(sight.board), sight.seen, state.game, count, self._generator(9)
        )
        self._tree.work += 150 + count * len(ranges) * (0.1 * len(ranges) + 0.25 * (search.size == 4))
        if not deals.weights.any():
            return self._checked_down(node, sight)
        value = float(state.stacks[hero])
        for pot in state.pots:
            if hero in pot.seats:
                rivals = [seat for seat in pot.seats if seat != hero]
                value += pot.chips * (float(np.average(deals.shares(rivals), weights=deals.weights)) if rivals else 1)
        return value

    def _all_in_exactly(self, node: SearchNode, sight: HeroEquity) -> float:
        """Over every board, which takes up to a second: worth it only where there is nothing else to work out."""
        (hands,), hero = node.ranges.values(), self._tree.seat
        weights = np.bincount(index_of(hands.rows.cards), hands.weights / hands.weights.max(), len(HOLDINGS))
        share = equity([sight.hole, Range(weights)], exact=True, threads=1).equity[0]
        pots = [pot for pot in node.state.pots if hero in pot.seats]
        return node.state.stacks[hero] + sum(pot.chips * (share if len(pot.seats) > 1 else 1) for pot in pots)

    def _still_to_come(self, node: SearchNode, sight: HeroEquity) -> float:
        """What the later betting adds to the checked-down value, given this trial's cards."""
        state, search = node.state, self._search
        search.sampled, lines = True, _LINES if len(state.live) == 2 else _CROWDED_LINES
        if search.size < 5:
            board = self._board[: len(state.board) + state.cards_due]
            later = self._sight(sight.hole, board)
            if not (fit := _fit(node, sight, later)):
                return 0.0
            onward = node.dealt(board[len(state.board) :], later)
            return fit * (
                sum(self._street(onward, state.street, later, later, lines)) - self._checked_down(node, later)
            )

        value, seed, self._keeping = 0.0, self._random.random(), sight.hole
        for later, odds in self._drawn(sight):
            if fit := _fit(node, sight, later):
                self._random.seed(seed)  # the same lines for each, so the opponents need be asked only once
                played_on = sum(self._street(node, state.street, later, later, lines))
                value += odds * fit * (played_on - self._checked_down(node, later))
        return value

    def _drawn(self, sight: HeroEquity) -> list[tuple[HeroEquity, float]]:
        """A spread of the hands that the viewer's draw may make, with their odds."""
        if sight.hole not in self._draws:
            futures, count = sight.futures, min(_DRAWS, len(sight.futures))
            edges = np.unique(np.round(len(futures) * (1 - np.linspace(1, 0, count + 1) ** _DRAW_SKEW)).astype(int))
            picks = futures[self._generator(8).integers(edges[:-1], edges[1:])].tolist()
            self._draws[sight.hole] = [
                (
                    HeroEquity(sight.hole + _cards(new), (), sight.seen | new, sight.game, np.zeros(1, np.int64)),
                    width / len(futures),
                )
                for new, width in zip(picks, np.diff(edges).tolist(), strict=True)
            ]
        return self._draws[sight.hole]


def _betting_is_over(state: State) -> bool:
    return state.phase is Phase.SHOWDOWN or (state.phase is Phase.BOARD and not state.round.contested)


def _cards(mask: int) -> Cards:
    return tuple(DECK[card] for card in np.flatnonzero(BIT[:52] & mask))


def _fit(node: SearchNode, before: HeroEquity, after: HeroEquity) -> float:
    """How much likelier the new cards are, given these ranges, than they are from a full deck."""
    unseen, new, fit = 52 - before.seen.bit_count(), (after.seen ^ before.seen).bit_count(), 1.0
    for seat in node.rivals:
        hands = node.ranges[seat]
        usual = math.comb(unseen - int(hands.rows.taken[0]).bit_count(), new) / math.comb(unseen, new)
        fit *= after.against(hands)[0] / max(before.against(hands)[0], 1e-300) / usual
    return fit
