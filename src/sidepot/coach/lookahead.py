"""The value of each choice, from trials that walk the betting with whole ranges.

A trial deals one future, the same for every choice. A street's lines are each valued as if checked down, which needs no
luck. A few are then played on with the trial's cards, and only what the betting adds to that value is sampled.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np
from numpy.random import Generator

from sidepot.cards.card import DECK, Cards, mask_of
from sidepot.cards.equity.calculator import equity
from sidepot.cards.evaluator import BIT
from sidepot.cards.holdings import HOLDINGS, Holdings, Weights, index_of
from sidepot.cards.ranges import Range
from sidepot.coach import drawing
from sidepot.coach.hands import Hands, dealt, unseen_cards
from sidepot.coach.later import later_choice, sized
from sidepot.coach.ranges import Reading
from sidepot.coach.showdown import Deals, leading
from sidepot.coach.sight import Sight
from sidepot.coach.tree import Node, Tree, unseen_discard
from sidepot.rules import Action, Public
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.games import Phase

_BUDGET = 550_000  # microseconds, by the tree's rough count
_LEAST_TRIALS, _MOST_TRIALS = 6, 240
_PARTS = 12  # that a sampled range is cut into: one for each trial
_ROWS = {4: 96, 5: 384}  # the most in a part, by the size of a hand
_FUTURES = {2: 90, 4: 40, 5: 96}  # behind a checked-down value
_LINES, _CROWDED_LINES = 5, 2  # followed through a street, heads-up and otherwise. This street gets twice as many
_BOARDS, _RIVALS = {2: 1024, 4: 192}, {2: 64, 4: 24}  # to put futures in order
_DRAWS = 6  # of the viewer's, in each trial
_SKEW = 1.6  # futures that make a strong hand are dealt more often, and count for less
_GOLDEN = (5**0.5 - 1) / 2  # its multiples are evenly spread, wherever they stop
_LAST_SIZES = ((0, 0.5, 1, math.inf), (0, 1, math.inf), (math.inf,), (math.inf,))  # by the raises already made

Line = tuple[Node | None, float, int]  # where a street ends (None once the viewer folds), its odds, and chips behind


@dataclass(frozen=True)
class Values:
    actions: list[Action]
    table: Weights  # big blinds, by trial and action. Neighbouring trials are alike
    weights: Weights  # of the trials
    stood_in: frozenset[int]

    @property
    def exact(self) -> bool:
        return len(self.table) == 1

    @cached_property
    def means(self) -> list[float]:
        return [float(mean) for mean in self.weights @ self.table]

    def error(self, action: int, less: int | None = None) -> float:
        """The standard error of one action's value, or of its difference from another's."""
        if self.exact:
            return 0.0
        steps = np.diff(self.table[:, action] - (0 if less is None else self.table[:, less])) ** 2
        either_side = np.concatenate([steps[:1], steps]) + np.concatenate([steps, steps[-1:]])
        return float(np.sqrt(self.weights**2 @ either_side / 4))


def look_ahead(reading: Reading, usual: Sequence[Action], extra: Sequence[Action] = (), effort: float = 1) -> Values:
    """The usual actions settle how many trials there are, so an extra one never changes their values."""
    search = _Search(reading, effort)
    tree, shift, table, places = search.tree, reading.random(1).random(), [], []
    for number in range(search.most_trials):
        places.append((shift + number * _GOLDEN) % 1)
        trial = _Trial(search, number, 1 - (1 - places[-1]) ** _SKEW)
        values = [trial.value(action) for action in usual]
        spent = tree.work + trial.work
        table.append(values + [trial.value(action) for action in extra])
        tree.work = spent
        if not search.sampled or (spent > effort * _BUDGET and number + 1 >= _LEAST_TRIALS * min(effort + 0.5, 1)):
            break

    # A trial stands for the futures that are nearer to its own than to any other trial's.
    order = np.argsort(places)
    ranked = np.array(places)[order]
    edges = 1 - (1 - np.concatenate([[0], (ranked[1:] + ranked[:-1]) / 2, [1]])) ** _SKEW
    weights = np.diff(edges) if search.stratified else np.full(len(table), 1 / len(table))
    chips = np.array(table)[order]
    return Values([*usual, *extra], chips / reading.view.big_blind, weights, frozenset(tree.stood_in))


class _Search:
    """What the trials share. In hold'em that is the whole of this street's betting."""

    def __init__(self, reading: Reading, effort: float) -> None:
        view, state, random = reading.view, reading.state, reading.random(2)
        self.reading, self.effort, self.size = reading, effort, state.game.hole_cards
        self.tree = Tree(state, view.seat, reading.opponents)
        self.alone, self.last = len(reading.ranges) == 1, len(state.game.streets) - 1
        self.sampled = reading.sampled or not self.alone  # has chance had any part in the values?
        self.most_trials = round(
            (_PARTS if reading.sampled else _MOST_TRIALS) * min(max(effort, 1), 8 if reading.sampled else 100)
        )
        self.stratified = not state.game.draws and state.street < self.last
        self.root = Node(self.tree, state, {seat: _packed(hands, self.alone) for seat, hands in reading.ranges.items()})
        if state.game.draws:
            return
        self.boards = _boards_in_order(reading, random)
        if not reading.sampled:
            most = 1081 if self.alone and (view.board or effort >= 1) else 256
            self.guide = Sight.of(view.hole, view.board, reading.seen, self.size, most, random)  # for this street


def _boards_in_order(reading: Reading, random: Generator) -> Holdings:
    """Ways to finish the board, from those that leave the viewer weakest along the way to the strongest."""
    view, to_come = reading.view, 5 - len(reading.view.board)
    if to_come < 2:
        cards = unseen_cards(reading.seen)[:, None] if to_come else np.zeros((1, 0), np.uint8)
    else:
        cards = dealt(reading.seen, _BOARDS[len(view.hole)], to_come, random)
    ranges, strength = (
        [hands.thinned(_RIVALS[len(view.hole)], random) for hands in reading.ranges.values()],
        np.zeros(len(cards)),
    )
    for size in range(max(len(view.board) + 1, 3), 6):
        strength += (1 + (size == 5)) * leading(view.hole, view.board, cards[:, : size - len(view.board)], ranges)
    return cards[np.argsort(strength, kind="stable")]


def _packed(hands: Hands, alone: bool) -> Hands:
    return hands.packed() if alone else hands


class _Trial:
    def __init__(self, search: _Search, number: int, place: float) -> None:
        """`place` picks the future, from 0 for the worst to 1 for the best."""
        reading, random = search.reading, search.reading.random(3, number)
        self._search, self._tree, self._root, self._view = search, search.tree, search.root, reading.view
        self._seed = int(random.integers(2**62))
        self._random = Random()
        self._sights: dict[tuple[Cards, Cards], Sight] = {}
        self._draws: dict[Cards, list[tuple[Sight, float]]] = {}
        if reading.sampled:
            rows = _ROWS[search.size] * min(search.effort + 0.25, 1) / (1 if search.alone else 1.5)
            parts = {
                seat: hands.for_trial(number, search.most_trials, round(rows), random)
                for seat, hands in reading.ranges.items()
            }
            self._root = Node(search.tree, reading.state, parts)
        if search.size < 5:
            future = search.boards[min(int(place * len(search.boards)), len(search.boards) - 1)]
            self._board = reading.view.board + tuple(DECK[card] for card in future)
            if not reading.sampled and search.alone and search.guide.complete:
                self._sights[reading.view.hole, reading.view.board] = search.guide

    @property
    def work(self) -> float:
        sights = [*self._sights.values(), *(sight for draws in self._draws.values() for sight, _ in draws)]
        return 300 + sum(sight.work + 120 for sight in sights)

    def value(self, action: Action) -> float:
        """In chips, from the decision on."""
        root, view, search = self._root, self._view, self._search
        if action.kind == "fold":
            return 0.0
        self._random.seed(self._seed)
        hole = view.hole
        if search.size == 5 and (view.kind == "discard" or not view.street):
            hole = drawing.kept(hole, action.mask if view.kind == "discard" else drawing.sound_discard(hole))
        sight, behind = self._sight(hole, view.board), view.stacks[view.seat]
        if view.kind == "discard":
            return self._checked_down(root, sight) + self._still_to_come(root, sight) - behind
        guide = sight if search.reading.sampled else search.guide
        lines = (
            math.inf
            if search.alone and not search.reading.sampled
            else 2 * (_LINES if search.alone else _CROWDED_LINES)
        )
        return (
            self._street(root.after(action), view.street, sight, guide, lines, 1 + (search.alone and search.size == 2))
            - behind
        )

    def _sight(self, hole: Cards, board: Cards) -> Sight:
        if (hole, board) not in self._sights:
            size, seen = self._search.size, self._search.reading.seen | mask_of(board)
            self._sights[hole, board] = Sight.of(hole, board, seen, size, _FUTURES[size], self._generator(len(board)))
        return self._sights[hole, board]

    def _generator(self, purpose: int) -> Generator:
        return np.random.default_rng([self._seed, purpose])

    def _street(self, node: Node, street: int, sight: Sight, guide: Sight, lines: float, followed: int = 1) -> float:
        """The viewer's chips at the end of the hand, on average."""
        value, unfinished = 0.0, []
        for end, odds, behind in self._lines(node, street, guide, lines):
            if end is None or end.state.over:
                value += odds * behind
            elif end.state.phase is Phase.SHOWDOWN or (
                end.state.phase is Phase.BOARD and not end.state.round.contested
            ):
                value += odds * self._showdown(end, sight)
            else:
                value += odds * self._checked_down(end, sight)
                unfinished.append((end, odds))
        # A larger pot has more to add, so it is played on more often.
        stakes = [odds * end.state.pot**0.7 for end, odds in unfinished]
        for nth, share in self._some(stakes, followed):
            end, odds = unfinished[nth]
            value += odds * share / stakes[nth] * self._still_to_come(end, sight)
        return value

    def _lines(self, node: Node, street: int, guide: Sight, lines: float) -> list[Line]:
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
                taken += [
                    (rare[nth][0], share)
                    for nth, share in self._some(chances, math.ceil(sum(chances) * lines) if rare else 0)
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

    def _choice(self, node: Node, guide: Sight) -> Action:
        if node.state.phase is Phase.DISCARD:
            return unseen_discard(5 - len(self._keeping))
        if guide not in node.choices:
            exactly = not self._search.sampled and self._view.street == self._search.last
            node.choices[guide] = self._best(node, guide) if exactly else later_choice(node, guide)
        return node.choices[guide]

    def _best(self, node: Node, sight: Sight) -> Action:
        """Heads-up on the last street nothing is sampled, so the best later play can simply be found."""
        public, start = Public(node.state, self._tree.seat), len(self._view.history)
        made = sum([seat == public.seat and action.kind == "raise" for _, seat, action in public.history[start:]])
        best, most = FOLD, public.stacks[public.seat] if public.to_call else -math.inf
        for action in (CALL, *sized(public, _LAST_SIZES[made] if made < len(_LAST_SIZES) else ())):
            if (value := self._street(node.after(action), public.street, sight, sight, math.inf)) > most + 1e-9:
                best, most = action, value
        return best

    def _checked_down(self, node: Node, sight: Sight) -> float:
        hero = self._tree.seat
        value = float(node.state.stacks[hero])
        for pot in node.state.pots:
            if hero in pot.seats:
                ranges = [node.ranges[seat] for seat in pot.seats if seat != hero]
                value += pot.chips * (sight.share(ranges) if ranges else 1)
        self._tree.work += 25 * len(node.ranges)
        return value

    def _showdown(self, node: Node, sight: Sight) -> float:
        """With several opponents it is dealt out, so that no two of them hold the same card."""
        state, hero, search = node.state, self._tree.seat, self._search
        if len(state.live) == 2 and search.size == 2 and not sight.complete:
            if search.alone and not self._view.board and not self._view.legal.can_raise and search.effort >= 1:
                return self._all_in_exactly(node, sight)
            search.sampled = True
        if len(state.live) == 2:
            return self._checked_down(node, sight)
        ranges = {seat: (hands.rows.final, sight.weights(hands)) for seat, hands in node.ranges.items()}
        count = 64 if state.street > self._view.street + 1 else 256
        deals = Deals(
            ranges, mask_of(sight.hole), mask_of(sight.board), sight.seen, search.size, count, self._generator(9)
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

    def _all_in_exactly(self, node: Node, sight: Sight) -> float:
        """Over every board, which takes up to a second: worth it only where there is nothing else to work out."""
        (hands,), hero = node.ranges.values(), self._tree.seat
        weights = np.bincount(index_of(hands.rows.cards), hands.weights / hands.weights.max(), len(HOLDINGS))
        share = equity([sight.hole, Range(weights)], exact=True, threads=1).equity[0]
        pots = [pot for pot in node.state.pots if hero in pot.seats]
        return node.state.stacks[hero] + sum(pot.chips * (share if len(pot.seats) > 1 else 1) for pot in pots)

    def _still_to_come(self, node: Node, sight: Sight) -> float:
        """What the later betting adds to the checked-down value, given this trial's cards."""
        state, search = node.state, self._search
        search.sampled, lines = True, _LINES if len(state.live) == 2 else _CROWDED_LINES
        if search.size < 5:
            board = self._board[: len(state.board) + state.cards_due]
            later = self._sight(sight.hole, board)
            if not (fit := _fit(node, sight, later)):
                return 0.0
            onward = node.dealt(board[len(state.board) :], later)
            return fit * (self._street(onward, state.street, later, later, lines) - self._checked_down(node, later))

        value, seed, self._keeping = 0.0, self._random.random(), sight.hole
        for later, odds in self._drawn(sight):
            if fit := _fit(node, sight, later):
                self._random.seed(seed)  # the same lines for each, so the opponents need be asked only once
                value += (
                    odds
                    * fit
                    * (self._street(node, state.street, later, later, lines) - self._checked_down(node, later))
                )
        return value

    def _drawn(self, sight: Sight) -> list[tuple[Sight, float]]:
        """A spread of the hands that the viewer's draw may make, with their odds."""
        if sight.hole not in self._draws:
            futures, count = sight.futures, min(_DRAWS, len(sight.futures))
            edges = np.unique(
                np.round(len(futures) * (1 - np.linspace(1, 0, count + 1) ** (2 * _SKEW - 1))).astype(int)
            )
            picks = futures[self._generator(8).integers(edges[:-1], edges[1:])].tolist()
            self._draws[sight.hole] = [
                (Sight(sight.hole + _cards(new), (), sight.seen | new, 5, np.zeros(1, np.int64)), width / len(futures))
                for new, width in zip(picks, np.diff(edges).tolist(), strict=True)
            ]
        return self._draws[sight.hole]


def _cards(mask: int) -> Cards:
    return tuple(DECK[card] for card in np.flatnonzero(BIT[:52] & mask))


def _fit(node: Node, before: Sight, after: Sight) -> float:
    """How much likelier the new cards are, given these ranges, than they are from a full deck."""
    unseen, new, fit = 52 - before.seen.bit_count(), (after.seen ^ before.seen).bit_count(), 1.0
    for seat in node.rivals:
        hands = node.ranges[seat]
        usual = math.comb(unseen - int(hands.rows.taken[0]).bit_count(), new) / math.comb(unseen, new)
        fit *= after.against(hands)[0] / max(before.against(hands)[0], 1e-300) / usual
    return fit
