from typing import Any

from django import forms
from django.http import HttpRequest

from sidepot.coach.drills.trainer_plan import POSITIONS, SITUATIONS, STACKS, TrainerPlan
from sidepot.errors import SidepotError
from sidepot.web.core.refusals import sentence

_KEPT = "trainer"  # in the session


def _one_of(label: str, choices: list[tuple[int, str]]) -> forms.Field:
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, widget=forms.RadioSelect)


def _some_of(label: str, choices: list[tuple[str, Any]], none: str) -> forms.Field:
    widget, errors = forms.CheckboxSelectMultiple, {"required": none}
    return forms.MultipleChoiceField(label=label, choices=choices, widget=widget, error_messages=errors)


class TrainerForm(forms.Form):
    situations = _some_of("Situations", [(key, each.title) for key, each in SITUATIONS.items()], "Choose a situation.")
    seats = _one_of("Players", [(seats, "Heads-up" if seats == 2 else str(seats)) for seats in sorted(POSITIONS)])
    positions = _some_of("Your positions", [(name, name) for name in POSITIONS[9]], "Choose a position.")
    stack = _one_of("Stacks, in big blinds", [(stack, str(stack)) for stack in sorted(STACKS)])
    ante = forms.BooleanField(label="A big-blind ante, as in tournaments", required=False)

    plan: TrainerPlan

    def clean(self) -> None:
        if self.errors:
            return
        given = self.cleaned_data
        positions, situations = (tuple(dict.fromkeys(given[name])) for name in ("positions", "situations"))
        self.plan = TrainerPlan(given["seats"], given["stack"], given["ante"], positions, situations)
        try:
            self.plan.check()
        except SidepotError as error:
            raise forms.ValidationError(sentence(error)) from None

    def keep(self, request: HttpRequest) -> None:
        request.session[_KEPT] = vars(self.plan)


def kept_plan(request: HttpRequest) -> TrainerPlan:
    form = TrainerForm(request.session.get(_KEPT))
    return form.plan if form.is_valid() else TrainerPlan()
