"""Why, in a beginner's words: what the opponent holds, how the hand stands, and what each choice brings."""

from functools import cached_property

import numpy as np

from sidepot.cards.card import with_symbol
from sidepot.cards.equity.starting import starting_equity
from sidepot.cards.holdings import INDEX, Weights
from sidepot.coach import drawing
from sidepot.coach.hands import Hands
from sidepot.coach.kinds import mixture, only, percent, shares_by_kind
from sidepot.coach.meter import chance_to_win
from sidepot.coach.showdown import room_for
from sidepot.coach.tree import Node, Tree
from sidepot.coach.weighing import Weighing
from sidepot.rules import Action
from sidepot.rules.action import CALL, FOLD


class Reasons:
    def __init__(self, weighing: Weighing) -> None:
        self._weighing, self._reading, self._view = weighing, weighing.reading, weighing.reading.view
        self._alone = len(self._reading.ranges) == 1

    @cached_property
    def chance(self) -> float:
        return chance_to_win(self._reading, self._reading.ranges)[0]

    @property
    def why(self) -> str:
        best, other = self._weighing.best, self._contrast()
        pair = [best] if other is None else [best, other]
        if self._view.kind == "discard":
            middle = [self._draws(pair)]
        else:
            bets = sorted((action for action in pair if action.kind == "raise"), key=lambda action: action.to)
            middle = [self._standing(), self._price(pair), *(self._effect(bet, len(bets) == 1) for bet in bets)]
        return " ".join(filter(None, [self._their_hand(), *middle, self._verdict(best, other)]))

    def _contrast(self) -> Action | None:
        """The choice played or, where that is the best, the best of another kind."""
        weighing, best = self._weighing, self._weighing.best
        if weighing.played not in (None, best):
            return weighing.played
        if best == FOLD and self._view.to_call:
            return CALL
        if best == CALL and self._view.to_call:
            return FOLD
        others = [action for action in weighing.actions if action != best and not action.kind == best.kind == "raise"]
        return max(others, key=weighing.value, default=None)

    def _their_hand(self) -> str:
        """The range of the last to bet, or of the only opponent."""
        reading, view = self._reading, self._view
        turns = [turn for turn in view.history if turn[1] in reading.ranges and turn[2].answers != "face"]
        wagers = [seat for _, seat, action in turns if action.kind == "raise"]
        if not turns or not (wagers or self._alone):
            return ""
        seat = (wagers or [turns[0][1]])[-1]
        name, does = reading.opponents[seat].name, self._last_move(seat)
        if (odds := reading.lines[seat].weights).min() > 0.999 * odds.max() and not reading.sampled:
            return f"{name}'s play so far says nothing about its cards."
        sole, mixed = self._holding(seat, reading.ranges[seat], reading.shares(seat))
        if seat in reading.guessed:
            return f"A typical player who {f'{does} here' if does else 'has played this way'} has {sole or mixed}."
        if not view.board and not reading.sampled and does:
            return f"{name} {does} here with {percent(odds.mean())} of all hands{'' if odds.mean() > 0.35 else f', and then has {sole or mixed}'}."
        if does:
            return f"{name} {does} here only with {sole}." if sole else f"When {name} {does} here, it has {mixed}."
        return f"From its play so far, {name} {f'must have {sole}' if sole else f'has {mixed}'}."

    def _last_move(self, seat: int) -> str:
        """Such as "raises", if the seat has acted on this street."""
        move, facing = "", not self._view.street and any(self._view.state.setup.blinds)
        for street, actor, action in self._view.history:
            if street != self._view.street or action.answers == "face":
                continue
            if actor == seat and action.kind == "discard":
                move = f"draws {len(action.cards)}" if action.cards else "keeps all five cards"
            elif actor == seat:
                move = ("raises" if facing else "bets") if action.kind == "raise" else "calls" if facing else "checks"
            facing |= action.kind == "raise"
        return move

    def _holding(self, seat: int, hands: Hands, weights: Weights) -> tuple[str, str]:
        """What it must be, where that can be said, and what it may be."""
        found = shares_by_kind(hands.rows.cards, weights, self._view.board, hands.rows.spare is not None)
        certain = not self._reading.sampled and seat not in self._reading.guessed
        sole = only(*found) if certain else ""
        return sole, mixture(*found).replace("100% of the time", "all the time" if certain else "nearly always")

    def _standing(self) -> str:
        view, rivals = self._view, len(self._reading.ranges)
        against = "" if rivals == 1 else f" against {'both' if rivals == 2 else f'all {rivals}'} opponents"
        if view.board or view.state.game.draws:
            hole, drawing = np.array([view.hole], np.uint8), not view.street
            (kind,) = shares_by_kind(hole, np.ones(1), view.board, drawing)[1]
            return f"You have {kind}, and your chance to win{against} is {percent(self.chance)}."
        cards = " ".join(map(with_symbol, view.hole))
        if len(view.hole) == 2 and not self._closing and not self._alone:
            strength = starting_equity(2)
            own = strength[INDEX[view.hole]]
            above, below = float((strength >= own - 1e-9).mean()), float((strength <= own + 1e-9).mean())
            rank = f"best {_up(above)}" if above < below else f"worst {_up(below)}"
            behind = len(view.state.round.queue) - 1
            return f"Your {cards} is among the {rank} of starting hands, with {behind} still to act after you."
        return f"With {cards}, your chance to win{against} is {percent(self.chance)}."

    @property
    def _closing(self) -> bool:
        """Would a call end this street's betting?"""
        return len(self._view.state.round.queue) == 1

    def _price(self, pair: list[Action]) -> str:
        view, weighing = self._view, self._weighing
        if not view.to_call or set(pair) != {FOLD, CALL}:
            return ""
        price, gain = view.pot_odds, weighing.value(CALL)
        pot = round(view.to_call / price) - view.to_call
        needed = f"Calling {view.to_call:,} to win {pot:,} needs {percent(price)}"
        # With more players to come, or a side pot, the chance and the price are not of the same pot.
        comparable = (self._closing or self._alone) and all(view.stacks[seat] or self._alone for seat in view.live)
        if (self.chance >= price) == (gain >= 0):
            return needed + "." if comparable or view.street else ""
        if not comparable or not weighing.lead(*((CALL, FOLD) if gain > 0 else (FOLD, CALL))):
            return needed + "." if comparable else ""
        if gain > 0:
            return needed + ", but you can expect to gain from the betting still to come."
        return needed + ", but you can expect to lose from the betting still to come."

    def _effect(self, bet: Action, in_full: bool) -> str:
        """How often a bet wins at once, and what it meets otherwise."""
        reading, view = self._reading, self._view
        ranges = (
            {seat: hands.thinned(1500, reading.random(8)) for seat, hands in reading.ranges.items()}
            if reading.sampled
            else reading.ranges
        )
        node = first = Node(Tree(reading.state, view.seat, reading.opponents), reading.state, ranges).after(bet)
        folds, start = 1.0, f"If you {self._phrase(bet)},"
        while (
            (seat := node.state.actor) not in (None, view.seat)
            and node.state.street == view.street
            and FOLD in node.replies
        ):
            room = room_for(seat, node.ranges)
            folds *= float((node.replies[FOLD].weights * room).sum() / (node.ranges[seat].weights * room).sum())
            node = node.after(FOLD)
        folds *= node.state.over
        sure = not reading.sampled and not reading.guessed and not first.tree.stood_in
        if not self._alone:
            if not folds:
                return f"{start} somebody {'always' if sure else 'nearly always'} stays in."
            return f"{start} everyone folds {percent(folds)} of the time."
        (seat,) = ranges
        name = "they" if seat in reading.guessed else reading.opponents[seat].name
        s, it = ("", "they have") if seat in reading.guessed else ("s", "it has")
        if not folds:
            return f"{start} {name} {'never' if sure else 'hardly ever'} fold{s}."
        if folds > 1 - 1e-9:
            return f"{start} {name} {'always' if sure else 'nearly always'} fold{s}."
        staying = Hands(
            ranges[seat].rows,
            sum(hands.weights for reply, hands in first.replies.items() if reply != FOLD) + 0 * ranges[seat].weights,
        )
        chance, folding = (
            percent(chance_to_win(reading, {seat: staying})[0]),
            f"{start} {name} fold{s} {percent(folds)} of the time",
        )
        sole, _ = self._holding(seat, staying, staying.weights)
        if in_full and sole:
            return f"{folding}. Otherwise {it} {sole}, and your chance is {chance}."
        return f"{folding}, and otherwise your chance is {chance}."

    def _draws(self, pair: list[Action]) -> str:
        reading, hole = self._reading, self._view.hole
        chances = [chance_to_win(reading, reading.ranges, drawing.kept(hole, action.mask))[0] for action in pair]
        parts = [
            f"{percent(chance)} if you {self._phrase(action)}" for chance, action in zip(chances, pair, strict=True)
        ]
        words = f"Your chance to win is {', and '.join(parts)}."
        if len(pair) == 2 and chances[0] < chances[1] and self._weighing.lead(*pair):
            words += " But they see how many cards you take, and the first does better in the betting that follows."
        return words

    def _verdict(self, best: Action, other: Action | None) -> str:
        weighing = self._weighing
        if other is None:
            return ""
        first, second = self._phrase(best, True), self._phrase(other, True)
        if not weighing.lead(best, other):
            if weighing.value(best) - weighing.value(other) < 0.005 and weighing.gap_error(best, other) < 0.005:
                return f"{first.capitalize()[0] + first[1:]} and {second} are worth the same."
            if other != weighing.played or not weighing.loss(other):
                return f"Between {first} and {second}, it is too close for the coach to tell."
        digits = 1 if weighing.value(best) - weighing.value(other) > 0.25 else 2
        ahead, behind = weighing.value(best), weighing.value(other)
        if best == FOLD:
            return f"On average, {second} {_result(behind, digits, True)}, and folding costs nothing more."
        if other == FOLD:
            return f"On average, {first} {_result(ahead, digits, True)}, which folding gives up."
        return f"On average, {first} {_result(ahead, digits, True)}, and {second} {_result(behind, digits)}."

    def _phrase(self, action: Action, ing: bool = False) -> str:
        """Such as "raise to 600", or "raising to 600"."""
        view = self._view
        if action.kind == "face":
            verbs, rest = (
                ("show", "showing"),
                {"angry": " an angry face", "straight": " a straight face"}.get(
                    action.expression, f" a {action.expression}"
                ),
            )
        elif action.kind == "discard":
            cards = " ".join(map(with_symbol, action.with_cards(view.hole).cards))
            verbs, rest = (("throw", "throwing"), f" {cards}") if cards else (("keep", "keeping"), " all five")
        elif action.kind == "raise" and action.to == view.stacks[view.seat] + view.bets[view.seat]:
            verbs, rest = ("go", "going"), " all in"
        elif action.kind == "raise":
            verbs, rest = (
                ("raise to", "raising to") if view.state.round.price else ("bet", "betting"),
                f" {action.to:,}",
            )
        else:
            verbs, rest = (
                ("fold", "folding")
                if action == FOLD
                else ("call", "calling")
                if view.to_call
                else ("check", "checking"),
                "",
            )
        return verbs[ing] + rest


def _up(share: float) -> str:
    return f"{np.ceil(100 * share - 1e-9):.0f}%"


def _result(big_blinds: float, digits: int, unit: bool = False) -> str:
    if not round(big_blinds, digits):
        return "breaks even"
    return f"{'wins' if big_blinds > 0 else 'loses'} {abs(big_blinds):,.{digits}f}" + " big blinds" * unit
