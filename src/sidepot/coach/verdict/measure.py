"""The first measure of a decision: each choice's value by sound play, and how much may be lost without an error."""

from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from sidepot.cards.grid import CELL
from sidepot.cards.holdings import INDEX
from sidepot.coach.results import GRADES, Choice, Grade
from sidepot.coach.search.decision import DecisionSearch
from sidepot.coach.verdict.doubts import OVERBET, Doubts
from sidepot.play.words import action_in_words
from sidepot.rules import Action, View
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.sizing import effective_stack, pot_after_call, pot_within, share_of
from sidepot.solver.core.point import COMMITTED, Point, size_of

# The least loss that is an error: so many big blinds, and a share of the pot. Rougher solves get more room.
_LEAST, _LEAST_TO_ENTER = 0.1, 0.04
_BEFORE_THE_FLOP, _HEADS_UP, _MULTIWAY = 0.04, 0.05, 0.08
_LADDER = (1, 3, 8)  # times that: an inaccuracy, a mistake and a blunder
_UNSETTLED = 3  # times that: an action that loses so much is in the mix only because the solve has not settled
_SELDOM_FOLDS = 0.35  # so does a fold that is rarer than this, if it loses one step
_LARGEST_BET = 3  # pots
_HUGE_BET, _SHORT_STACK = 8, 30  # pots, and big blinds
_HUGE_BET_LOSS, _CROWD_BLUFF_LOSS = 3, 1.1  # steps, at least
_OFTEN = 0.15  # a kind of action that a hand takes more seldom is not one to advise
_ALIKE = 1.5  # a bet within this ratio of a usual one is graded as that one
_ALIKE_MULTIWAY = 2  # where the solve has fewer sizes, and values a rare one badly
_USUAL_DOUBTS = Doubts()


@dataclass(frozen=True)
class Measure:
    choices: list[Choice]
    best: Action  # the one played, where it is as good as any
    step: float  # big blinds, in which an error's size is counted

    def choice(self, action: Action) -> Choice:
        return next(choice for choice in self.choices if choice.action == action)

    @property
    def mixed(self) -> frozenset[str]:
        """The kinds of action that are often taken."""
        return _often(self.choices) | {self.best.kind}

    def loss(self, action: Action) -> float:
        return self.choice(self.best).ev_bb - self.choice(action).ev_bb

    def grade(self, action: Action) -> Grade:
        if self.choice(action).top:
            return "best" if action == self.best else "good"
        return GRADES[1 + sum(self.loss(action) >= times * self.step for times in _LADDER)]


def error_step(view: View, worth: float = 0) -> float:
    """A hand's `worth` counts with the pot: a strong one's value is in bets to come, and less sure."""
    pot = pot_within(view.state.round, view.bets[view.seat] + view.stacks[view.seat])
    rough = len(view.live) > 2 and view.to_call < view.stacks[view.seat]  # a last call leaves no betting to guess at
    share = _BEFORE_THE_FLOP if not view.street else _MULTIWAY if rough else _HEADS_UP
    return _LEAST + share * (pot / view.big_blind + worth * (2 if view.street else 1))


def step_for_a_fold(view: View) -> float:
    """For a hand that sound play folds. The charts know an unraised pot well, so entering one gets less room."""
    unraised = not view.street and view.state.round.aggressor is None
    return error_step(view) - (_LEAST - _LEAST_TO_ENTER) * unraised


def counts_as(point: Point, view: View, played: Action) -> Action | None:
    """The point's action that stands for this one, if any does."""
    if (nth := point.index(played)) is not None:
        return point.actions[nth]
    ratios = {action: _ratio(view, played, action) for action in point.actions if action.to and played.to}
    alike = _ALIKE_MULTIWAY if view.street and len(view.live) > 2 else _ALIKE
    return min(ratios, key=ratios.__getitem__) if ratios and min(ratios.values()) <= alike else None


def _ratio(view: View, first: Action, second: Action) -> float:
    if not view.street and min(first.to, second.to) > COMMITTED * effective_stack(view.state.round):
        return 1  # either is as good as all-in
    sizes = [size_of(view.state.round, action) for action in (first, second)]
    return max(sizes) / min(sizes)


def row_of(view: View, point: Point) -> int:
    """The seat's own hand, in the point's arrays."""
    holding = int(INDEX[view.hole[0], view.hole[1]])
    return holding if point.ranges.shape[1] == len(CELL) else int(CELL[holding])


def by_sound_play(view: View, point: Point, played: Action | None, doubts: Doubts = _USUAL_DOUBTS) -> Measure:
    """The odds and values are the hint's, whatever was played. A choice that it doesn't offer has its own solve."""
    facts = _settled(view, point, doubts)
    worth = max(value for value, _ in facts.values())
    step = error_step(view, worth) if worth else step_for_a_fold(view)
    if played is not None and (usual := _mixed_like(view, facts, played) or counts_as(point, view, played)):
        facts[played] = facts.pop(usual)
    elif played == FOLD:
        facts[FOLD] = 0.0, 0.0
    elif played is not None:
        wider = _settled(view, point.including(played, beside=True), doubts)
        loss = max(value for value, _ in wider.values()) - wider[played][0]
        if not worth:  # a hand that folds gains nothing from a size that the solve's opponents don't expect
            loss = max(loss, -max((value for action, (value, _) in facts.items() if action.to), default=0))
        facts[played] = round(worth - loss, 6), 0.0
    for action, (value, share) in facts.items():
        if action.to and not share:
            facts[action] = min(value, round(worth - _least_steps(view, action, doubts) * step, 6)), share
    choices = [
        Choice(action, value + 0.0, 0.0, 0.0, action_in_words(action, view), worth - value < step, share)
        for action, (value, share) in sorted(facts.items(), key=lambda fact: (fact[0] != FOLD, fact[0].to))
    ]
    mixed = [choice for choice in choices if choice.share]
    alike = [choice for choice in mixed if played and choice.action.kind in {played.kind} & _often(mixed)]
    best = _likeliest(view, [choice for choice in mixed if choice.action == played] or alike or mixed)
    # Half of the worth, so that folding a great hand is a blunder.
    return Measure(choices, best.action, min(step, error_step(view, worth / 2)))


def _likeliest(view: View, choices: list[Choice]) -> Choice:
    """An overbet gives way to a smaller bet that is also often made, which risks less against other players."""
    best = max(choices, key=lambda choice: choice.share)
    if not view.street or not best.action.to or _share(view, best) <= OVERBET:
        return best
    return next((choice for choice in choices if choice.action.to and choice.share >= _OFTEN), best)


def _least_steps(view: View, bet: Action, doubts: Doubts) -> float:
    """Of loss, for a bet that sound play doesn't make."""
    if doubts.huge_bets and _is_huge(view, bet):
        return _HUGE_BET_LOSS
    return _CROWD_BLUFF_LOSS * (share_of(view.state.round, bet) > doubts.largest_bluff)


def _is_huge(view: View, action: Action) -> bool:
    """The solve's opponents call such a bet just enough to deter it, so it seems cheap. Nobody who expects it does."""
    round = view.state.round
    risked = min(action.to, effective_stack(round)) - round.price
    return risked > max(_HUGE_BET * pot_after_call(round), _SHORT_STACK * view.big_blind)


def _mixed_like(view: View, facts: dict[Action, tuple[float, float]], played: Action) -> Action | None:
    """In a multiway pot after the flop: a bet of about that size which the hand does make."""
    if not (played.to and view.street and len(view.live) > 2) or facts.get(played, (0, 0))[1]:
        return None
    made = (action for action, (_, share) in facts.items() if action.to and share)
    return next((action for action in made if _ratio(view, played, action) <= _ALIKE_MULTIWAY), None)


def _settled(view: View, point: Point, doubts: Doubts) -> dict[Action, tuple[float, float]]:
    """By action: its value and its odds, with the seat's own hand.

    In an equilibrium the actions that are mixed have one value, and no other has more. What is left of a difference
    in a solve is its error, so it is taken out.
    """
    row, actions = row_of(view, point), point.actions
    values, calls = point.values[row].copy(), np.array([action == CALL for action in actions])
    values[calls] = values[calls].clip(doubts.call_at_least, doubts.call_at_most)
    allowed = np.where([action.kind != doubts.barred for action in actions], values, -np.inf)
    shares = point.strategy[row] * (allowed.max() - allowed < _UNSETTLED * error_step(view))
    shares = shares / shares.sum() if shares.any() else np.eye(len(actions))[allowed.argmax()]
    if actions[0] == FOLD and doubts.call_at_least > 0:
        shares[calls], shares[0] = shares[calls] + shares[0], 0
    elif actions[0] == FOLD and shares[0] < _SELDOM_FOLDS and shares @ values > error_step(view):
        shares = np.append(0, shares[1:] / shares[1:].sum())
    worth = 0.0 if actions[0] == FOLD and shares[0] else max(float(shares @ values), 0.0)
    values = np.where(shares > 0, worth, np.minimum(values, worth))
    return dict(zip(actions, zip(values.round(6).tolist(), shares.tolist(), strict=True), strict=True))


def _often(choices: list[Choice]) -> frozenset[str]:
    kinds = {choice.action.kind for choice in choices}
    return frozenset(kind for kind in kinds if sum(one.share for one in choices if one.action.kind == kind) >= _OFTEN)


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
