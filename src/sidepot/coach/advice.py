"""What each choice is worth."""

from collections.abc import Sequence
from statistics import mean, stdev

from sidepot.bots import Bot
from sidepot.coach.meter import RANDOM_CARDS, called_down
from sidepot.coach.results import Advice, Choice
from sidepot.play.words import action_in_words
from sidepot.rules import Action, View

__all__ = ["Advice", "Choice", "advise"]


def advise(view: View, opponents: Sequence[Bot | None], played: Action | None = None) -> Advice:
    actions = [Action.fold()] * bool(view.to_call) + [Action.call(), view.raise_by_pot(1)]
    choices = []
    for action in dict.fromkeys((actions if view.kind == "bet" else [Action.discard()]) + [played] * bool(played)):
        assert action
        results = [chips / view.big_blind for chips in called_down(view, action)]
        error, label = stdev(results) / len(results) ** 0.5, action_in_words(action.with_cards(view.hole), view)
        choices.append(Choice(action.with_mask(view.hole), mean(results), error, error, label))
    best = max(choices, key=lambda choice: choice.ev_bb)
    return Advice(choices, best.action, False, RANDOM_CARDS, f"{best.label} is worth {best.ev_bb:.1f} big blinds.")
