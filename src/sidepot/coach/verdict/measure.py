"""The first measure of a decision: each choice's value by sound play, and how much may be lost without an error."""

from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from sidepot.cards.grid import CELL
from sidepot.cards.holdings import INDEX
from sidepot.coach.results import GRADES, Choice, Grade
from sidepot.coach.search.decision import DecisionSearch
from sidepot.play.words import action_in_words
from sidepot.rules import Action, View
from sidepot.rules.action import FOLD
from sidepot.rules.sizing import share_of
from sidepot.solver.core.point import Point, size_of

# The least loss that is an error: so many big blinds, and a share of the pot. Rougher solves get more room.
_LEAST = 0.1
_BEFORE_THE_FLOP, _HEADS_UP, _MULTIWAY = 0.04, 0.05, 0.08
_LADDER = (1, 3, 8)  # times that: an inaccuracy, a mistake and a blunder
_UNSETTLED = 3  # times that: an action that loses so much is in the mix only because the solve has not settled
_LARGEST_BET = 3  # pots
_ALIKE = 1.5  # a bet within this ratio of a usual one is graded as that one


@dataclass(frozen=True)
class Measure:
    choices: list[Choice]
    best: Action  # the one played, where it is as good as any
    step: float  # the loss at which an error begins, in big blinds

    def choice(self, action: Action) -> Choice:
        return next(choice for choice in self.choices if choice.action == action)

    def loss(self, action: Action) -> float:
        return self.choice(self.best).ev_bb - self.choice(action).ev_bb

    def grade(self, action: Action) -> Grade:
        if self.choice(action).top:
            return "best" if action == self.best else "good"
        return GRADES[1 + sum(self.loss(action) >= times * self.step for times in _LADDER)]


def error_step(view: View) -> float:
    reach = view.bets[view.seat] + view.stacks[view.seat]
    pot = view.pot - sum(max(bet - reach, 0) for bet in view.bets)
    share = _BEFORE_THE_FLOP if not view.street else _HEADS_UP if len(view.live) == 2 else _MULTIWAY
    return _LEAST + share * pot / view.big_blind


def with_played(point: Point, view: View, played: Action | None) -> tuple[Point, int | None]:
    """The point that values this choice, and its place among the actions. A needless fold has none."""
    if played is None or (played == FOLD and not view.to_call):
        return point, None
    if (nth := point.index(played)) is not None:
        return point, nth
    ratios = {nth: _ratio(view, played, action) for nth, action in enumerate(point.actions) if action.to and played.to}
    if ratios and min(ratios.values()) <= _ALIKE:
        return point, min(ratios, key=ratios.__getitem__)
    point = point.including(played, beside=True)
    return point, point.index(played)


def _ratio(view: View, first: Action, second: Action) -> float:
    sizes = [size_of(view.state.round, action) for action in (first, second)]
    return max(sizes) / min(sizes)


def row_of(view: View, point: Point) -> int:
    """The seat's own hand, in the point's arrays."""
    holding = int(INDEX[view.hole[0], view.hole[1]])
    return holding if point.ranges.shape[1] == len(CELL) else int(CELL[holding])


def by_sound_play(view: View, point: Point, played: Action | None, nth: int | None) -> Measure:
    """`point` and `nth` are from `with_played`.

    In an equilibrium the actions that are mixed have one value, and no other has more. What is left of a difference
    in a solve is its error, so it is taken out.
    """
    row, step = row_of(view, point), error_step(view)
    values, actions = point.values[row], list(point.actions)
    shares = point.strategy[row] * (values.max() - values < _UNSETTLED * step)
    shares = shares / shares.sum() if shares.any() else np.eye(len(actions))[values.argmax()]
    worth = 0.0 if actions[0] == FOLD and shares[0] else max(float(shares @ values), 0.0)
    values = np.where(shares > 0, worth, np.minimum(values, worth))
    if played is not None and nth is not None:
        actions[nth] = played
    facts = list(zip(actions, values.round(6).tolist(), shares.tolist(), strict=True))
    if played is not None and nth is None:
        facts.insert(0, (FOLD, 0.0, 0.0))
    choices = [
        Choice(action, value + 0.0, 0.0, 0.0, action_in_words(action, view), round(worth, 6) - value < step, share)
        for action, value, share in facts
    ]
    best = max(choices, key=lambda choice: (choice.action == played and choice.share > 0, choice.share))
    return Measure(choices, best.action, step)


def by_search(search: DecisionSearch) -> Measure:
    """For a game with no solved strategy. A loss that is within the search's error is none, nor is any smaller one.

    A huge bet can beat the model of a player without being sound, so it is never the best.
    """
    view, played = search.beliefs.view, search.played
    sane = [choice for choice in search.choices if not choice.action.to or _share(view, choice) <= _LARGEST_BET]
    fit = [choice for choice in sane if choice.action != FOLD or view.to_call]
    best = max(fit, key=lambda choice: (round(choice.ev_bb, 6), choice.action == played))
    step, choices = error_step(view), []
    shown = [choice for choice in search.choices if choice in sane or choice.action == played]
    unclear = min(choice.ev_bb for choice in shown if not search.lead(best.action, choice.action))
    for choice in shown:
        value = min(choice.ev_bb, best.ev_bb)
        top = best.ev_bb - value < step or value >= unclear
        choices.append(replace(choice, ev_bb=value, top=top, share=float(choice == best)))
    return Measure(choices, best.action, step)


def _share(view: View, choice: Choice) -> float:
    return share_of(view.state.round, choice.action)
