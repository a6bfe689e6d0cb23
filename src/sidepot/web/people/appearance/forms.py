from typing import Any

from django import forms

from sidepot.web.people.appearance import art, felt


def _art_field(kind: str, name: str) -> forms.ChoiceField:
    return forms.ChoiceField(
        choices=lambda: [(key, found.title) for key, found in art.choices(kind).items()],
        error_messages=dict.fromkeys(("required", "invalid_choice"), f"Choose one of the {name} shown."),
    )


class AppearanceForm(forms.Form):
    front = _art_field("fronts", "card fronts")
    back = _art_field("backs", "card backs")
    icon = _art_field("icons", "icons")
    felt = forms.RegexField(
        rf"\A{felt.PATTERN}\Z",
        error_messages=dict.fromkeys(("required", "invalid"), f"The felt needs a colour such as {felt.USUAL}."),
    )

    def clean_felt(self) -> Any:
        return self.cleaned_data["felt"].lower()
