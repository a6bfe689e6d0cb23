"""Why, in a beginner's words: what the opponent holds, how the hand stands, and what each choice brings."""

import math
from functools import cached_property

import numpy as np

from sidepot.cards.card import with_symbol
from sidepot.cards.equity.starting import starting_equity
from sidepot.cards.holdings import INDEX, Weights
from sidepot.coach.explain.exploits import staying_in, unsound_start
from sidepot.coach.explain.hand_kinds import mixture, only, own_kind, shares_by_kind
from sidepot.coach.explain.nuts import is_unbeatable
from sidepot.coach.explain.phrases import does, outcome, percent, you
from sidepot.coach.meter import chance_to_win
from sidepot.coach.search.decision import DecisionSearch
from sidepot.coach.search.hero_equity import HeroEquity
from sidepot.coach.search.tree import SearchNode, SearchTree
from sidepot.coach.turns import Turn
from sidepot.ranges import draw
from sidepot.ranges.deals import room_for
from sidepot.ranges.weighted import WeightedRange
from sidepot.rules import Action
from sidepot.rules.action import CALL, FOLD

_NARROW = 0.35  # of all starting hands: a wider range is not worth listing


class Reasons:
    def __init__(self, weighing: DecisionSearch) -> None:
        self._weighing, self._reading, self._view = weighing, weighing.reading, weighing.reading.view
        self._alone = len(self._reading.ranges) == 1
        self._closing = len(self._view.state.round.queue) == 1  # a call would end this street's betting
        self._certain = not self._reading.sampled and not self._reading.guessed  # "never" and "only" can be said

    @cached_property
    def chance(self) -> float:
        return chance_to_win(self._reading, self._reading.ranges)[0]

    @property
    def why(self) -> str:
        weighing, other = self._weighing, self._contrast()
        best = weighing.surest(other) if other is not None and other == weighing.played else weighing.best
        pair = [best] if other is None else [best, other]
        if self._view.kind == "discard":
            middle = [self._draws(pair)]
        else:
            bets = sorted((action for action in pair if action.kind == "raise"), key=lambda action: action.to)
            middle = [self._standing(), self._price(pair), self._effects(bets)]
        still = "" if best == weighing.best else f"It may be better still to {you(weighing.best, self._view)}."
        warning = unsound_start(weighing, weighing.best if best == FOLD else best)
        return " ".join(filter(None, [warning, self._their_hand(), *middle, self._verdict(best, other), still]))

    def _contrast(self) -> Action | None:
        """The choice played or, where that is the best, the best of another kind."""
        weighing, best = self._weighing, self._weighing.best
        if weighing.played not in (None, best):
            return weighing.played
        if best.kind in ("fold", "call") and self._view.to_call:
            return CALL if best == FOLD else FOLD
        others = [action for action in weighing.actions if action != best and not action.kind == best.kind == "raise"]
        return max(others, key=weighing.value, default=None)

    def _percent(self, chance: float) -> str:
        exact = self._certain and self._alone and bool(self._view.board)
        return percent(chance, exact or (chance > 1 - 1e-9 and is_unbeatable(self._view)))

    def _their_hand(self) -> str:
        """The range of the most dangerous opponent, of those whose play has told anything."""
        reading, view = self._reading, self._view
        acted = [seat for seat in reading.ranges if self._moves(seat)]
        if not (telling := [seat for seat in acted if seat in reading.telling]):
            if not acted or reading.guessed or reading.telling:
                return ""
            if len(acted) > 1:
                return "Your opponents' play so far says nothing about their cards."
            return f"{reading.opponents[acted[0]].name}'s play so far says nothing about its cards."
        if len(telling) > 1:
            random = reading.random(9)
            sight = HeroEquity.of(view.hole, view.board, reading.seen, view.state.game, 90, random)
            telling.sort(key=lambda seat: sight.share([reading.ranges[seat].thinned(200, random)]))
        seat = telling[0]
        name, (state, action) = reading.opponents[seat].name, self._moves(seat)[-1]
        face = bool(view.faces[seat])  # which is evidence too, so the last move alone doesn't account for the range
        move = f"{does(action, state)} here" if state.street == view.street and not face else ""
        sole, mixed = self._holding(reading.ranges[seat], reading.shares(seat))
        if seat in reading.guessed:
            return f"A typical player who {move or 'has played this way'} has {mixed}."
        if not view.board and not reading.sampled:
            share = float(reading.lines[seat].weights.mean())
            move = move if move and len(self._moves(seat)) == 1 else "plays this way"
            start = f"{name} {move} with {percent(share)} of its hands"
            return f"{start}." if share > _NARROW else f"{start}: {sole or mixed}."
        if move and not (sole and move.startswith("checks")):
            return f"{name} {move} only with {sole}." if sole else f"When {name} {move}, it has {mixed}."
        has = f"must have {sole}" if sole else f"has {mixed}"
        return f"From its {'face and its ' * face}play so far, {name} {has}."

    def _moves(self, seat: int) -> list[Turn]:
        return [turn for turn in self._reading.turns[seat] if turn[1].kind != "face"]

    def _holding(self, hands: WeightedRange, weights: Weights) -> tuple[str, str]:
        """What it must be, where that can be said, and what it may be."""
        found = shares_by_kind(
            self._view.state.game, hands.rows.cards, weights, self._view.board, hands.rows.spare is not None
        )
        mixed = mixture(*found).replace("over 99% of the time", "nearly always")
        return only(*found) if self._certain else "", mixed.replace("100% of the time", "nearly always")

    def _standing(self) -> str:
        view, rivals = self._view, len(self._reading.ranges)
        against = "" if rivals == 1 else f" against {'both' if rivals == 2 else f'all {rivals}'} opponents"
        cards = " ".join(map(with_symbol, view.hole))
        if view.board or view.state.game.draws:
            return f"You have {own_kind(view)}, and your chance to win{against} is {self._percent(self.chance)}."
        if len(view.hole) > 2 or self._closing or self._alone or view.kind != "bet":
            return f"With {cards}, your chance to win{against} is {self._percent(self.chance)}."
        # Most of those yet to act will fold, so the chance against them all would mislead.
        strength, behind = starting_equity(2), len(view.state.round.queue) - 1
        above, below = (float((side * (strength - strength[INDEX[view.hole]]) >= -1e-9).mean()) for side in (1, -1))
        rank = f"{'best' if above < below else 'worst'} {math.ceil(100 * min(above, below))}%"
        players = f"{behind} players are" if behind > 1 else "one player is"
        return f"Your {cards} is among the {rank} of starting hands, and {players} still to act after you."

    def _price(self, pair: list[Action]) -> str:
        view, weighing = self._view, self._weighing
        if not view.to_call or set(pair) != {FOLD, CALL}:
            return ""
        price, gain = view.pot_odds, weighing.value(CALL)
        pot = round(view.to_call / price) - view.to_call
        needed = f"To call {view.to_call:,} for a pot of {pot:,}, you need to win {percent(price)} of the time"
        # With more players to come, or a side pot, the chance and the price are not of the same pot.
        comparable = self._alone or (self._closing and all(view.stacks[seat] for seat in view.live))
        clear, agrees = weighing.lead(*pair) > 0, (self.chance >= price) == (gain >= 0)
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
        reading, view = self._reading, self._view
        ranges = {seat: hands.thinned(1500, reading.random(8)) for seat, hands in reading.ranges.items()}
        node = first = SearchNode(SearchTree(reading.state, view.seat, reading.opponents), reading.state, ranges).after(
            bet
        )
        folds = 1.0
        while (seat := node.state.actor) in ranges and node.state.street == view.street and FOLD in node.replies:
            room = room_for(seat, node.ranges)
            folds *= float((node.replies[FOLD].weights * room).sum() / (node.ranges[seat].weights * room).sum())
            node = node.after(FOLD)
        folds *= node.state.over
        sure = self._certain and not first.tree.stood_in
        if not self._alone:
            stays = f"somebody {'always' if sure else 'nearly always'} stays in"
            return (f"everyone folds {percent(folds, sure)} of the time" if folds else stays) + self._payer(bet)
        ((seat, hands),) = ranges.items()
        name, s, has = ("they", "", "they have") if reading.guessed else (reading.opponents[seat].name, "s", "it has")
        if not folds:
            return f"{name} {'never' if sure else 'hardly ever'} fold{s}"
        if folds > 1 - 1e-9:
            return f"{name} {'always' if sure else 'nearly always'} fold{s}"
        staying = WeightedRange(
            hands.rows, np.sum([own.weights for reply, own in first.replies.items() if reply != FOLD], 0)
        )
        chance, sole = (
            self._percent(chance_to_win(reading, {seat: staying})[0]),
            self._holding(staying, staying.weights)[0],
        )
        folding = f"{name} fold{s} {percent(folds)} of the time"
        if in_full and sole:
            return f"{folding}. Otherwise {has} {sole}, and your chance is {chance}"
        return f"{folding}, and otherwise your chance is {chance}"

    def _payer(self, bet: Action) -> str:
        shares = staying_in(self._reading, bet)
        seat = max(shares, key=shares.__getitem__, default=None)
        if seat is None or shares[seat] < 0.05:
            return ""
        often = f" ({percent(shares[seat])} of the time)" if shares[seat] < 0.995 else ""
        return f", and {self._reading.opponents[seat].name} is the likeliest to pay{often}"

    def _draws(self, pair: list[Action]) -> str:
        reading, view = self._reading, self._view
        chances = [chance_to_win(reading, reading.ranges, draw.kept(view.hole, each.mask))[0] for each in pair]
        parts = [
            f"{self._percent(chance)} if you {you(each, view)}" for chance, each in zip(chances, pair, strict=True)
        ]
        words = f"Your chance to win is {', and '.join(parts)}."
        if len(pair) == 2 and chances[0] < chances[1] and self._weighing.lead(*pair):
            words += " But the first does better in the betting that follows."
        return words

    def _verdict(self, best: Action, other: Action | None) -> str:
        if other is None:
            return ""
        weighing, view = self._weighing, self._view
        first, second = you(best, view, True), you(other, view, True)
        ahead, behind = weighing.value(best), weighing.value(other)
        if abs(ahead - behind) < 0.005 and weighing.gap_error(best, other) < 0.005:
            return f"Here {first} and {second} are worth the same."
        if not weighing.lead(best, other):
            return f"The coach can't tell whether {first} or {second} is better."
        digits = 1 if ahead - behind > 0.25 else 2
        if best == FOLD:
            return f"On average, {second} {outcome(behind, digits, True)}, and folding costs nothing more."
        rest = "which folding gives up" if other == FOLD else f"and {second} {outcome(behind, digits)}"
        return f"On average, {first} {outcome(ahead, digits, True)}, {rest}.{self._source(best)}"

    def _source(self, best: Action) -> str:
        """Why a hand that will probably lose a showdown is worth so much."""
        view, values = self._view, self._weighing.values
        value, later = self._weighing.value(best), values.later[values.actions.index(best)]
        if value < 0.5 or self.chance > 0.5 or view.kind != "bet":
            return ""
        if later > value / 2:
            return " Most of that is won in later rounds of betting."
        # Showdowns could not bring in half of it, even if every chip went in.
        reach = view.stacks[view.seat] + view.bets[view.seat]
        most = view.pot + sum(min(view.stacks[seat], reach) for seat in self._reading.ranges)
        return (
            " Most of that comes from making others fold."
            if value * view.big_blind > 2 * self.chance * most and not self._alone
            else ""
        )
