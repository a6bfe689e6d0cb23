from itertools import cycle, islice

from django import forms

from sidepot.bots import usual_lineup
from sidepot.play.live.seating import LONGEST_NAME
from sidepot.play.live.table import HouseRules
from sidepot.rules import GAMES, Stakes
from sidepot.web.play.table.practice import MOST_CHIPS, usual_stack

CLOCKS = (15, 30, 60, 120)
_MOST_SEATS = max(game.max_seats for game in GAMES.values())


class NameForm(forms.Form):
    name = forms.CharField(
        label="Your name",
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"autocomplete": "nickname", "autofocus": True}),
    )


class FriendsTableForm(NameForm):
    game = forms.ChoiceField(choices=lambda: [(key, game.name) for key, game in GAMES.items()], initial="nlhe")
    seats = forms.TypedChoiceField(coerce=int, choices=[(n, n) for n in range(2, _MOST_SEATS + 1)], initial=6)
    bots = forms.TypedChoiceField(
        label="Bots to start with", coerce=int, choices=[(n, n or "None") for n in range(_MOST_SEATS)], initial=0
    )
    small_blind = forms.IntegerField(
        min_value=0, max_value=MOST_CHIPS, required=False, help_text="If blank, half the big one."
    )
    big_blind = forms.IntegerField(min_value=1, max_value=MOST_CHIPS, initial=Stakes().big_blind)
    stack = forms.IntegerField(
        label="Buy-in", min_value=1, max_value=MOST_CHIPS, required=False, help_text="If blank, 100 big blinds."
    )
    clock = forms.TypedChoiceField(
        label="Time for a turn", coerce=int, choices=[(n, f"{n} seconds") for n in CLOCKS], initial=30
    )
    study = forms.BooleanField(
        label="Study table: the coach may advise anyone during a hand, and everyone is told so", required=False
    )

    def clean(self) -> None:
        if self.errors:
            return
        values, game = self.cleaned_data, GAMES[self.cleaned_data["game"]]
        if values["seats"] > game.max_seats:
            self.add_error("seats", f"{game.name} seats {game.max_seats} at most.")
        if values["bots"] >= values["seats"]:
            self.add_error("bots", "That leaves no seat for you.")
        if values["small_blind"] is None:
            values["small_blind"] = values["big_blind"] // 2
        if values["small_blind"] > values["big_blind"]:
            self.add_error("small_blind", "This can't be more than the big blind.")

    @property
    def terms(self) -> HouseRules:
        values = self.cleaned_data
        stakes = Stakes(values["small_blind"], values["big_blind"])
        stack = values["stack"] or usual_stack(stakes.big_blind)
        clock = values["clock"]
        return HouseRules(values["game"], values["seats"], stakes, stack, clock, time_bank=clock, study=values["study"])

    @property
    def lineup(self) -> list[str]:
        return list(islice(cycle(usual_lineup(GAMES[self.cleaned_data["game"]])), self.cleaned_data["bots"]))
