"""The forms that open a tournament: from a preset, as a home game, or with every term."""

import re
from dataclasses import dataclass
from typing import Any

from django import forms
from msgspec.structs import replace

from sidepot.errors import InvalidError, SidepotError, quoted
from sidepot.play.tournament import structure as limits
from sidepot.play.tournament.presets import LONGEST_EVENING, PRESETS, SHORTEST_EVENING, home_game
from sidepot.play.tournament.state import Hosting
from sidepot.play.tournament.structure import MOST_ENTRANTS, TournamentStructure, usual_seats
from sidepot.rules import GAMES, Game
from sidepot.web.core.refusals import sentence
from sidepot.web.play.friends.forms import CLOCKS, NameForm
from sidepot.web.play.tournaments.director import USUAL_CLOCK, USUAL_PAUSE
from sidepot.web.play.tournaments.lineups import FIELDS, field_of


@dataclass(frozen=True)
class TournamentOrder:
    name: str
    structure: TournamentStructure
    bots: list[str]
    open_seats: int
    hosting: Hosting


def _number(label: str, least: int, most: int, initial: int | None = None, hint: str = "") -> forms.IntegerField:
    """With no initial value it may be left blank."""
    return forms.IntegerField(
        label=label,
        initial=initial,
        required=initial is not None,
        help_text=hint,
        min_value=least,
        max_value=most,
        widget=forms.NumberInput({"inputmode": "numeric"}),
    )


class _TournamentForm(forms.Form):
    game = forms.ChoiceField(choices=lambda: [(key, game.name) for key, game in GAMES.items()], initial="nlhe")
    field = forms.ChoiceField(label="The bots are", choices=[(key, title) for key, (title, _) in FIELDS.items()])

    order: TournamentOrder  # once it is valid

    def clean(self) -> None:
        if not self.errors:
            try:
                self.order = self.as_order(GAMES[self.cleaned_data["game"]], self.cleaned_data)
            except SidepotError as refusal:
                self.add_error(None, sentence(refusal))

    def as_order(self, game: Game, values: dict[str, Any]) -> TournamentOrder:
        raise NotImplementedError


class PresetForm(_TournamentForm):
    preset = forms.ChoiceField(choices=[(key, preset.name) for key, preset in PRESETS.items()])

    def as_order(self, game: Game, values: dict[str, Any]) -> TournamentOrder:
        preset = PRESETS[values["preset"]]
        bots = field_of(values["field"], game, preset.entrants - 1)
        return TournamentOrder("You", preset.at(game), bots, 0, Hosting(title=preset.name, pause=USUAL_PAUSE))


class HomeGameForm(NameForm, _TournamentForm):
    people = _number("People, with you", 2, MOST_ENTRANTS, 6)
    bots = _number("Bots", 0, MOST_ENTRANTS, 0)
    hours = forms.FloatField(
        label="Hours to play",
        min_value=SHORTEST_EVENING,
        max_value=LONGEST_EVENING,
        initial=2,
        widget=forms.NumberInput({"step": "any", "inputmode": "decimal"}),
    )
    re_entry = forms.BooleanField(label="Anyone who is out early may buy in once more", required=False, initial=True)

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.fields["name"].widget.attrs.pop("autofocus")  # it is far down its page

    def as_order(self, game: Game, values: dict[str, Any]) -> TournamentOrder:
        structure = home_game(values["people"] + values["bots"], values["hours"], game)
        structure = replace(structure, re_entries=int(values["re_entry"]))
        hosting = Hosting(title="Home game", clock=USUAL_CLOCK, time_bank=USUAL_CLOCK, pause=USUAL_PAUSE)
        bots = field_of(values["field"], game, values["bots"])
        return TournamentOrder(values["name"], structure, bots, values["people"] - 1, hosting)


class CustomForm(NameForm, _TournamentForm):
    people = _number("People, with you", 1, MOST_ENTRANTS, 1, "With more than one, you get a link to send.")
    bots = _number("Bots", 0, MOST_ENTRANTS - 1, 17)
    seats = _number("Seats at a table", 2, 10, hint="If blank, nine, or all that the game has.")
    buy_in = _number("Buy-in", 1, limits.MOST_CHIPS, 100, "Play chips for the prize pool. No bankroll pays them.")
    stack = _number("Starting stack", 1, limits.MOST_CHIPS, 3000)
    big_blind = _number("First big blind", 1, limits.MOST_CHIPS, hint="If blank, about a fiftieth of the stack.")
    length = _number("A level lasts", 1, limits.LONGEST_LEVEL, 10)
    unit = forms.ChoiceField(label="Counted in", choices=[("hands", "Hands"), ("minutes", "Minutes")])
    ante_from = _number("Big-blind ante from level", 1, limits.MOST_LEVELS, hint="If blank, there is none.")
    break_every = _number("Levels between breaks", 0, limits.MOST_LEVELS, hint="If blank, there are none.")
    break_minutes = _number("Minutes in a break", 1, limits.LONGEST_BREAK, 5)
    late_levels = _number("Levels of late entry", 0, limits.MOST_LEVELS, hint="If blank, entry closes at the start.")
    re_entries = _number("Re-entries each", 0, limits.MOST_RE_ENTRIES, hint="While late entry lasts.")
    payouts = forms.CharField(
        required=False, max_length=4000, help_text="Percentages, such as 50, 30, 20. If blank, they suit the field."
    )
    clock = forms.TypedChoiceField(
        label="Time for a turn",
        coerce=int,
        choices=[(seconds, f"{seconds} seconds") for seconds in CLOCKS],
        initial=USUAL_CLOCK,
        help_text="Alone, there is no limit.",
    )

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.fields["name"].required, self.fields["name"].help_text = False, "Needed only with other people."

    def as_order(self, game: Game, values: dict[str, Any]) -> TournamentOrder:
        open_seats = values["people"] - 1
        if open_seats and not values["name"]:
            raise InvalidError("give your name, for the others to see")
        structure = TournamentStructure(
            game=game.key,
            seats=values["seats"] or usual_seats(game),
            level_hands=values["length"] if values["unit"] == "hands" else None,
            level_minutes=values["length"] if values["unit"] == "minutes" else None,
            ante_from=values["ante_from"],
            payouts=_percentages(values["payouts"]),
            **{name: values[name] for name in ("stack", "buy_in", "big_blind", "break_minutes")},
            **{name: values[name] or 0 for name in ("break_every", "late_levels", "re_entries")},
        )
        clock = values["clock"] if open_seats else 0
        hosting = Hosting(clock=clock, time_bank=clock, pause=USUAL_PAUSE)
        bots = field_of(values["field"], game, values["bots"])
        return TournamentOrder(values["name"] if open_seats else "You", structure, bots, open_seats, hosting)


def _percentages(text: str) -> tuple[float, ...] | None:
    try:
        return tuple(float(word) for word in re.split(r"[\s,;/%]+", text) if word) or None
    except ValueError:
        raise InvalidError(f"payouts are percentages such as 50, 30, 20, not {quoted(text)}") from None
