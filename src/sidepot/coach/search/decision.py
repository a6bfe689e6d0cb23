"""The search of one decision: the candidate actions, their values, and what the one played gave up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from sidepot.bots import Bot
from sidepot.bots.nash import Nash
from sidepot.coach.opponent_ranges import OpponentRanges, read_ranges, require_cards
from sidepot.coach.opponents import meet
from sidepot.coach.phrases import listed
from sidepot.coach.results import Choice
from sidepot.coach.search.hero_equity import HeroEquity
from sidepot.coach.search.lookahead import look_ahead
from sidepot.coach.search.rollout_policy import SIZER
from sidepot.coach.search.values import ROUNDING, Values
from sidepot.errors import IllegalError, InvalidError, quoted
from sidepot.play.words import action_in_words
from sidepot.ranges import draw
from sidepot.rules import FACES, Action, View
from sidepot.solver.prizes import by_prizes

MAX_EFFORT = 100
BY_PRIZES = "Values count the prizes, and not just the chips. They are by ICM, in big blinds."
_SIZES = (0, 0.5, 1, math.inf)  # shares of the pot
_LAST_SIZES = (0, 1 / 3, 0.5, 0.75, 1, 2, math.inf)  # heads-up on the last street, where a choice costs little
_DISCARDS = 3  # the best by showdown value. Standing pat is always searched, since it may win by looking strong
_DOUBT = 0.06  # of the chips at stake
_KINDS = ("fold", "call", "raise", "discard", "face")


@dataclass(frozen=True)
class DecisionSearch:
    beliefs: OpponentRanges
    values: Values
    played: Action | None

    def value(self, action: Action) -> float:
        return self.values.means[self.values.actions.index(action)]

    @property
    def best(self) -> Action:
        """A tie goes to the choice that was played, and then to the cheapest."""
        sound = [action for action in self.actions if action.kind != "fold" or self.beliefs.view.to_call]
        most = max(map(self.value, sound)) - ROUNDING
        return min((action for action in sound if self.value(action) >= most), key=lambda action: action != self.played)

    @property
    def actions(self) -> list[Action]:
        return sorted(self.values.actions, key=lambda action: (_KINDS.index(action.kind), action.to, action.mask))

    def gap_error(self, action: Action, other: Action) -> float:
        return self.values.error(*map(self.values.actions.index, (action, other)))

    def lead(self, better: Action, worse: Action) -> float:
        """How much more one choice is surely worth. A guessed range is trusted less, the more chips ride on it."""
        view, doubt = self.beliefs.view, 0.0
        if self.beliefs.guessed:
            reach = max(view.stacks[seat] + view.bets[seat] for seat in self.beliefs.ranges) - view.bets[view.seat]
            costs = [
                min(action.to - view.bets[view.seat], reach) if action.to else view.to_call * (action.kind == "call")
                for action in (better, worse)
            ]
            doubt = _DOUBT * (view.pot + abs(costs[0] - costs[1])) / view.big_blind
        first, second = map(self.values.actions.index, (better, worse))
        if self._overrates_later_bets:
            doubt = math.hypot(doubt, max(self.values.later[first] - self.values.later[second], 0))
        return self.values.lead(first, second, doubt)

    @property
    def _overrates_later_bets(self) -> bool:
        """Later betting wins from Nash's stand-in what Nash itself would not give away."""
        return any(isinstance(self.beliefs.opponents[seat].bot, Nash) for seat in self.values.stood_in)

    def surest(self, action: Action) -> Action:
        """What to hold this choice against: the best, unless only another's lead over it is clear of the error."""
        other = max(self.actions, key=lambda other: self.lead(other, action))
        return other if self.lead(other, action) and not self.lead(self.best, action) else self.best

    def loss(self, action: Action) -> float:
        return max(self.lead(other, action) for other in self.actions)

    @property
    def choices(self) -> list[Choice]:
        best = self.best
        view = self.beliefs.view
        number = self.values.actions.index
        return [
            Choice(
                action,
                self.value(action),
                self.values.error(number(action)),
                self.gap_error(action, best),
                action_in_words(action, view),
                not self.loss(action) or round(self.value(action), 1) == round(self.value(best), 1),
            )
            for action in self.actions
        ]

    @property
    def exact(self) -> bool:
        return self.values.exact and not self.beliefs.guessed and not self.values.stood_in

    @property
    def caveats(self) -> tuple[str, ...]:
        notes = list(self.beliefs.caveats)
        if names := [self.beliefs.opponents[seat].name for seat in sorted(self.values.stood_in)]:
            notes.append(f"In looking ahead, the coach uses a quick stand-in for {listed(names)}.")
        if self._overrates_later_bets:
            notes.append("The stand-in is easier to beat, so a choice that keeps the hand going is often worth less.")
        if self.beliefs.view.state.setup.rake:
            notes.append("Values are before the rake.")
        if by_prizes(self.beliefs.view.state.setup):
            notes.append(BY_PRIZES)
        return tuple(notes)


def search_decision(
    view: View,
    opponents: Sequence[Bot | None],
    played: Action | None = None,
    effort: float = 1,
    also: Action | None = None,
) -> DecisionSearch:
    """`also` is one more choice to value."""
    played = checked(view, played, effort)
    beliefs = read_ranges(view, meet(view, opponents), min(max(effort, 0.5), 8))
    usual = _usual_choices(beliefs)
    extra = [action for action in dict.fromkeys([played, also]) if action is not None and action not in usual]
    return DecisionSearch(beliefs, look_ahead(beliefs, usual, extra, effort), played)


def checked(view: View, played: Action | None, effort: float) -> Action | None:
    """Refuses what can't be advised on. Returns the choice played, with a discard as a mask."""
    if view.state.actor != view.seat:
        raise IllegalError(f"p{view.seat + 1} has no decision to make: {view.state.out_of_turn()}")
    if not (isinstance(effort, int | float) and 0 < effort <= MAX_EFFORT):
        raise InvalidError(f"effort is a number above 0 and up to {MAX_EFFORT}, not {quoted(effort)}")
    if not (played is None or isinstance(played, Action)):
        raise InvalidError(f"the choice played must be an Action, not {quoted(played)}")
    require_cards(view)
    if played is None:
        return None
    view.require_legal(played := played.with_cards(view.hole))
    return played.with_mask(view.hole)


def _usual_choices(beliefs: OpponentRanges) -> list[Action]:
    view = beliefs.view
    if view.kind == "face":
        return [Action.face(face) for face in FACES[::-1]]
    if view.kind == "discard":
        return [Action.discard_mask(mask) for mask in _likely_discards(beliefs)]
    cheap = len(beliefs.ranges) == 1 and view.street == len(view.state.game.streets) - 1
    fixed = [Action.raise_to(total) for total in view.raise_sizes or ()]
    raises = fixed or SIZER.menu(view.state.round, _LAST_SIZES if cheap else _SIZES)
    return [Action.fold()] * bool(view.to_call) + [Action.call(), *raises]


def _likely_discards(beliefs: OpponentRanges) -> list[int]:
    hole = beliefs.view.hole
    ranges = [hands.thinned(300, beliefs.random(6)) for hands in beliefs.ranges.values()]

    def share(mask: int) -> float:
        equity = HeroEquity.of(draw.kept(hole, mask), (), beliefs.seen, beliefs.state.game, 128, beliefs.random(7))
        return equity.share(ranges)

    best_first = sorted(range(32), key=share)[::-1]
    return list(dict.fromkeys([draw.sound_discard(hole), *best_first[:_DISCARDS], 0]))
