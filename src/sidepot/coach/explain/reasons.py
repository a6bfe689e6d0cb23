"""Why a choice wins most from these opponents: what they hold, how the hand stands, and what each choice brings."""

import math
from collections.abc import Callable
from functools import cache, partial

import numpy as np
from propcache import cached_property

from sidepot.cards.card import with_symbol
from sidepot.cards.holdings import INDEX, Weights
from sidepot.cards.starting_hands import starting_equity
from sidepot.coach.explain.exploits import staying_in
from sidepot.coach.explain.nuts import is_unbeatable
from sidepot.coach.hand_kinds import mixture, only, own_kind, shares_by_kind
from sidepot.coach.meter import chance_to_win
from sidepot.coach.phrases import does, outcome, percent, within_limit, you
from sidepot.coach.search.decision import DecisionSearch
from sidepot.coach.search.hero_equity import HeroEquity
from sidepot.coach.search.tree import SearchNode, SearchTree
from sidepot.coach.turns import Turn
from sidepot.ranges import draw
from sidepot.ranges.deals import unblocked_odds
from sidepot.ranges.weighted import WeightedRange
from sidepot.rules import Action
from sidepot.rules.action import CALL, FOLD
from sidepot.solver.prizes import call_price

_NARROW = 0.35  # of all starting hands: a wider range is not worth listing


class Reasons:
    def __init__(self, search: DecisionSearch) -> None:
        self._search = search
        self._beliefs = search.beliefs
        self._view = search.beliefs.view
        self._heads_up = len(self._beliefs.ranges) == 1
        self._closing = len(self._view.state.round.queue) == 1  # a call would end this street's betting
        self._certain = not self._beliefs.sampled and not self._beliefs.guessed  # "never" and "only" can be said

    @cached_property
    def chance(self) -> float:
        return chance_to_win(self._beliefs, self._beliefs.ranges)[0]

    @property
    def why(self) -> str:
        search, other = self._search, self._contrast()
        best = search.surest(other) if other is not None and other == search.played else search.best
        pair = [best] if other is None else [best, other]
        if self._view.kind == "discard":
            middle = [self._draws(pair)]
        else:
            bets = sorted((action for action in pair if action.kind == "raise"), key=lambda action: action.to)
            middle = [self._standing(), self._price(pair), self._effects(bets)]
        still = "" if best == search.best else f"It may be better still to {you(search.best, self._view)}."
        return " ".join(filter(None, [self._their_hand(), *middle, self._verdict(best, other), still]))

    def in_brief(self, advised: Action) -> str:
        """The hand's standing, and the price or what the bet brings."""
        if self._view.kind != "bet":
            others = [self._search.played] * (self._search.played not in (None, advised))
            pair = [advised, *filter(None, others)]
            return self._draws(pair) if self._view.kind == "discard" else self._standing()
        rest = (
            self._effects([advised])
            if advised.kind == "raise"
            else self._price(sorted([FOLD, CALL], key=advised.__ne__))
        )
        return within_limit(self._standing(), rest)

    @cached_property
    def staying_in(self) -> Callable[[Action], dict[int, float]]:
        return cache(partial(staying_in, self._beliefs))

    def read(self) -> str:
        """What the most dangerous opponent's play has said of their hand."""
        return self._their_hand()

    def _contrast(self) -> Action | None:
        """The choice played or, where that is the best, the best of another kind."""
        search, best = self._search, self._search.best
        if search.played not in (None, best):
            return search.played
        if best.kind in ("fold", "call") and self._view.to_call:
            return CALL if best == FOLD else FOLD
        others = [action for action in search.actions if action != best and not action.kind == best.kind == "raise"]
        return max(others, key=search.value, default=None)

    def _percent(self, chance: float) -> str:
        exact = self._certain and self._heads_up and bool(self._view.board)
        return percent(chance, exact or (chance > 1 - 1e-9 and is_unbeatable(self._view)))

    def _their_hand(self) -> str:
        """The range of the most dangerous opponent, of those whose play has told anything."""
        beliefs, view = self._beliefs, self._view
        acted = [seat for seat in beliefs.ranges if self._moves(seat)]
        if not (telling := [seat for seat in acted if seat in beliefs.telling]):
            if not acted or beliefs.guessed or beliefs.telling:
                return ""
            if len(acted) > 1:
                return "Your opponents' play so far says nothing about their cards."
            return f"{beliefs.opponents[acted[0]].name}'s play so far says nothing about its cards."
        if len(telling) > 1:
            random = beliefs.random(9)
            equity = HeroEquity.of(view.hole, view.board, beliefs.seen, view.state.game, 90, random)
            telling.sort(key=lambda seat: equity.share([beliefs.ranges[seat].thinned(200, random)]))
        seat = telling[0]
        name = beliefs.opponents[seat].name
        state, action = self._moves(seat)[-1]
        face = bool(view.faces[seat])  # which is evidence too, so the last move alone doesn't account for the range
        move = f"{does(action, state)} here" if state.street == view.street and not face else ""
        sole, mixed = self._holding(beliefs.ranges[seat], beliefs.shares(seat))
        if seat in beliefs.guessed:
            return f"A typical player who {move or 'has played this way'} has {mixed}."
        if not view.board and not beliefs.sampled:
            share = float(beliefs.likelihoods[seat].weights.mean())
            move = move if move and len(self._moves(seat)) == 1 else "plays this way"
            start = f"{name} {move} with {percent(share)} of its hands"
            return f"{start}." if share > _NARROW else f"{start}: {sole or mixed}."
        if move and not (sole and move.startswith("checks")):
            return f"{name} {move} only with {sole}." if sole else f"When {name} {move}, it has {mixed}."
        has = f"must have {sole}" if sole else f"has {mixed}"
        return f"From its {'face and its ' * face}play so far, {name} {has}."

    def _moves(self, seat: int) -> list[Turn]:
        return [turn for turn in self._beliefs.turns[seat] if turn[1].kind != "face"]

    def _holding(self, hands: WeightedRange, weights: Weights) -> tuple[str, str]:
        """What it must be, where that can be said, and what it may be."""
        found = shares_by_kind(
            self._view.state.game, hands.rows.cards, weights, self._view.board, hands.rows.spare is not None
        )
        mixed = mixture(*found).replace("over 99% of the time", "nearly always")
        return only(*found) if self._certain else "", mixed.replace("100% of the time", "nearly always")

    def _standing(self) -> str:
        view, rivals = self._view, len(self._beliefs.ranges)
        against = "" if rivals == 1 else f" against {'both' if rivals == 2 else f'all {rivals}'} opponents"
        cards = " ".join(map(with_symbol, view.hole))
        if view.board or view.state.game.draws:
            return f"You have {own_kind(view)}, and your chance to win{against} is {self._percent(self.chance)}."
        if len(view.hole) > 2 or self._closing or self._heads_up or view.kind != "bet":
            return f"With {cards}, your chance to win{against} is {self._percent(self.chance)}."
        # Most of those yet to act will fold, so the chance against them all would mislead.
        strength, behind = starting_equity(2), len(view.state.round.queue) - 1
        above, below = (float((side * (strength - strength[INDEX[view.hole]]) >= -1e-9).mean()) for side in (1, -1))
        rank = f"{'best' if above < below else 'worst'} {math.ceil(100 * min(above, below))}%"
        players = f"{behind} players are" if behind > 1 else "one player is"
        return f"Your {cards} is among the {rank} of starting hands, and {players} still to act after you."

    def _price(self, pair: list[Action]) -> str:
        view, search = self._view, self._search
        if not view.to_call or set(pair) != {FOLD, CALL}:
            return ""
        price, gain = call_price(view), search.value(CALL)
        pot = round(view.to_call / view.pot_odds) - view.to_call
        needed = f"To call {view.to_call:,} for a pot of {pot:,}, you need to win {percent(price)} of the time"
        # With more players to come, or a side pot, the chance and the price are not of the same pot.
        comparable = self._heads_up or (self._closing and all(view.stacks[seat] for seat in view.live))
        clear = search.lead(*pair) > 0
        agrees = (self.chance >= price) == (gain >= 0)
        if percent(price) != percent(view.pot_odds):  # a split pot is then worth more than the chance shows
            return f"{needed}, with these prizes." if comparable and agrees else ""
        if not comparable:
            return f"{needed}." if clear and agrees and view.street else ""
        all_in = view.to_call == view.stacks[view.seat] or len(view.state.round.active) == 1
        if all_in or view.street == len(view.state.game.streets) - 1 or (clear and agrees):
            return f"{needed}."
        if not clear:
            return f"{needed}, but there is more betting to come."
        return f"{needed}, but you can expect to {'gain' if gain > 0 else 'lose'} in the betting still to come."

    def _effects(self, bets: list[Action]) -> str:
        effects = [self._effect(bet, len(bets) == 1) for bet in bets]
        if len(bets) == 2 and effects[0] == effects[1]:
            return f"Whether you {you(bets[0], self._view)} or {you(bets[1], self._view)}, {effects[0]}."
        return " ".join(f"If you {you(bet, self._view)}, {effect}." for bet, effect in zip(bets, effects, strict=True))

    def _effect(self, bet: Action, in_full: bool) -> str:
        """How often a bet wins at once, and what it meets otherwise."""
        beliefs, view = self._beliefs, self._view
        ranges = {seat: hands.thinned(1500, beliefs.random(8)) for seat, hands in beliefs.ranges.items()}
        tree = SearchTree(beliefs.state, view.seat, beliefs.opponents)
        node = first = SearchNode(tree, beliefs.state, ranges).after(bet)
        folds = 1.0
        while (seat := node.state.actor) in ranges and node.state.street == view.street and FOLD in node.replies:
            unblocked = unblocked_odds(seat, node.ranges)
            folds *= float(
                (node.replies[FOLD].weights * unblocked).sum() / (node.ranges[seat].weights * unblocked).sum()
            )
            node = node.after(FOLD)
        folds *= node.state.over
        sure = self._certain and not tree.stood_in
        if not self._heads_up:
            stays = f"somebody {'always' if sure else 'nearly always'} stays in"
            return (f"everyone folds {percent(folds, sure)} of the time" if folds else stays) + self._payer(bet)
        ((seat, hands),) = ranges.items()
        name, s, has = ("they", "", "they have") if beliefs.guessed else (beliefs.opponents[seat].name, "s", "it has")
        if not folds:
            return f"{name} {'never' if sure else 'hardly ever'} fold{s}"
        if folds > 1 - 1e-9:
            return f"{name} {'always' if sure else 'nearly always'} fold{s}"
        going_on = [own.weights for reply, own in first.replies.items() if reply != FOLD]
        staying = WeightedRange(hands.rows, np.sum(going_on, 0))
        chance = self._percent(chance_to_win(beliefs, {seat: staying})[0])
        sole = self._holding(staying, staying.weights)[0]
        folding = f"{name} fold{s} {percent(folds)} of the time"
        if in_full and sole:
            return f"{folding}. Otherwise {has} {sole}, and your chance is {chance}"
        return f"{folding}, and otherwise your chance is {chance}"

    def _payer(self, bet: Action) -> str:
        shares = self.staying_in(bet)
        seat = max(shares, key=shares.__getitem__, default=None)
        if seat is None or shares[seat] < 0.05:
            return ""
        often = f" ({percent(shares[seat])} of the time)" if shares[seat] < 0.995 else ""
        return f", and {self._beliefs.opponents[seat].name} is the likeliest to pay{often}"

    def _draws(self, pair: list[Action]) -> str:
        beliefs, view = self._beliefs, self._view
        chances = [chance_to_win(beliefs, beliefs.ranges, draw.kept(view.hole, each.mask))[0] for each in pair]
        parts = [
            f"{self._percent(chance)} if you {you(each, view)}" for chance, each in zip(chances, pair, strict=True)
        ]
        words = f"Your chance to win is {', and '.join(parts)}."
        if len(pair) == 2 and chances[0] < chances[1] and self._search.lead(*pair):
            words += " But the first does better in the betting that follows."
        return words

    def _verdict(self, best: Action, other: Action | None) -> str:
        if other is None:
            return ""
        search, view = self._search, self._view
        first, second = you(best, view, True), you(other, view, True)
        ahead, behind = search.value(best), search.value(other)
        if abs(ahead - behind) < 0.005 and search.gap_error(best, other) < 0.005:
            return f"Here {first} and {second} are worth the same."
        if not search.lead(best, other):
            return f"The coach can't tell whether {first} or {second} is better."
        digits = 1 if ahead - behind > 0.25 else 2
        if best == FOLD:
            return f"On average, {second} {outcome(behind, digits, True)}, and folding costs nothing more."
        rest = "which folding gives up" if other == FOLD else f"and {second} {outcome(behind, digits)}"
        return f"On average, {first} {outcome(ahead, digits, True)}, {rest}.{self._source(best)}"

    def _source(self, best: Action) -> str:
        """Why a hand that will probably lose a showdown is worth so much."""
        view, values = self._view, self._search.values
        value = self._search.value(best)
        later = values.later[values.actions.index(best)]
        if value < 0.5 or self.chance > 0.5 or view.kind != "bet":
            return ""
        if later > value / 2:
            return " Most of that is won in later rounds of betting."
        # Showdowns could not bring in half of it, even if every chip went in.
        reach = view.stacks[view.seat] + view.bets[view.seat]
        most = view.pot + sum(min(view.stacks[seat], reach) for seat in self._beliefs.ranges)
        return (
            " Most of that comes from making others fold."
            if value * view.big_blind > 2 * self.chance * most and not self._heads_up
            else ""
        )
