import re
from typing import Any

from django import forms

from sidepot.bots import BOTS
from sidepot.coach.drills.custom_spot import set_up
from sidepot.coach.drills.spot import DrillSpot
from sidepot.errors import InvalidError, SidepotError, quoted
from sidepot.rules import GAMES
from sidepot.web.core.refusals import sentence

_DEEPEST = 10_000  # big blinds
_SEATS = {
    "BTN": "Button",
    "SB": "Small blind",
    "BB": "Big blind",
    "first": "First to act",
    "CO": "Cutoff: one before the button",
    "HJ": "Hijack: two before",
    "LJ": "Lojack: three before",
    "UTG+1": "Second to act",
    "UTG+2": "Third to act",
    "UTG+3": "Fourth to act",
}


def _text(label: str, most: int, example: str, **options: Any) -> forms.CharField:
    hints = {"placeholder": example, "autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
    widget = forms.Textarea(hints | {"rows": "3"}) if most > 500 else forms.TextInput(hints)
    return forms.CharField(label=label, max_length=most, widget=widget, **options)


class SpotForm(forms.Form):
    game = forms.ChoiceField(choices=[(key, game.name) for key, game in GAMES.items()], initial="nlhe")
    position = forms.ChoiceField(label="Your seat", choices=list(_SEATS.items()))
    opponents = _text(
        "Opponents", 400, "Tight, Loose raiser", help_text="Clockwise from your left. “stranger” is anyone else."
    )
    stacks = _text("Stacks, in big blinds", 100, "100", initial="100", help_text="One for all, or yours and then each.")
    hole = _text("Your cards", 40, "Ah Kh")
    dealt = _text("The board", 40, "Kd 7s 2c", required=False, help_text="In draw: the cards that you draw.")
    actions = _text(
        "What has happened",
        2000,
        "raise 300, fold, call 200, bet 400",
        required=False,
        help_text="Everyone’s actions, up to your turn. Blinds are 50 and 100. In draw: discard 7c 2d, draw 1.",
    )

    spot: DrillSpot

    def clean(self) -> None:
        if self.errors:
            return
        given = self.cleaned_data
        try:
            bots = _bots(given["opponents"])
            stacks = [_stack(word) for word in given["stacks"].lower().replace("bb", " ").replace(",", " ").split()]
            game = GAMES[given["game"]]
            self.spot = set_up(game, bots, given["position"], given["hole"], given["dealt"], given["actions"], stacks)
        except SidepotError as error:
            raise forms.ValidationError(sentence(error)) from None


def _bots(text: str) -> list[str | None]:
    """By the titles that the pages show, or by their names. None is a stranger."""
    known: dict[str, str | None] = {" ".join(bot.title.lower().split()): name for name, bot in BOTS.items()}
    known |= {name.lower(): name for name in BOTS} | {"stranger": None}
    longest_first = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    words = re.findall(rf"(?:{longest_first})(?![^ ,])|[^ ,]+", " ".join(text.lower().split()))
    if unknown := next((word for word in words if word not in known), None):
        titles = ", ".join(bot.title for bot in BOTS.values())
        raise InvalidError(f"there is no opponent {quoted(unknown)}: choose from {titles}, or stranger")
    return [known[word] for word in words]


def _stack(word: str) -> int:
    if not (word.isascii() and word.isdigit() and 1 <= int(word) <= _DEEPEST):
        raise InvalidError(f"a stack is a whole number of big blinds from 1 to {_DEEPEST:,}, not {quoted(word)}")
    return int(word)
