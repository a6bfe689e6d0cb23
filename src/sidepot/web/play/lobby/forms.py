"""The new-game form. An amount left blank takes its usual value."""

from collections.abc import Mapping
from typing import Any

from django import forms

from sidepot.bots import BOTS
from sidepot.rules import GAMES, Game, Stakes
from sidepot.web.play.table.practice import MOST_CHIPS, MOST_RAISES, usual_stack


def _number(label: str, least: int, most: int = MOST_CHIPS, hint: str = "") -> forms.IntegerField:
    refusal = f"Enter a whole number from {least} to {most:,}."
    return forms.IntegerField(
        label=label,
        help_text=hint,
        required=False,
        min_value=least,
        max_value=most,
        error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], refusal),
        widget=forms.NumberInput({"inputmode": "numeric"}),
    )


class NewGameForm(forms.Form):
    """Besides these, `seats-BOT` counts a bot's seats, and `stack-you` and `stack-BOT-N` override `stack`."""

    game = forms.ChoiceField(choices=lambda: [(key, game.name) for key, game in GAMES.items()])
    small_blind = _number("Small blind", 0)
    big_blind = _number("Big blind", 1, hint="The blinds are forced bets that move round the table.")
    ante = _number("Ante", 0, hint="Paid by everyone, every hand.")
    max_raises = _number("Raise cap", 0, MOST_RAISES, "The most raises in one betting round.")
    stack = _number("Everyone starts with", 1)
    faces = forms.ChoiceField(choices=[("off", "No faces"), ("on", "Show faces")], required=False)
    ending = forms.ChoiceField(choices=[("cash", "Cash game"), ("last-chip", "To the last chip")], required=False)
    rise_every = _number("Hands between rises", 0, 1000, "Stakes go 100, 150, 200, 300… With 0 they never rise.")

    def __init__(self, data: Mapping[str, Any] | None, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        most = max(game.max_seats for game in GAMES.values()) - 1
        self.fields["stack-you"] = _number("Your stack", 1)
        for name, bot in BOTS.items():
            self.fields[f"seats-{name}"] = _number(f"Seats for {bot.title}", 0, most)
            for turn in range(1, most + 1):
                self.fields[f"stack-{name}-{turn}"] = _number(f"The stack of {bot.title}", 1)

    def clean(self) -> None:
        if self.errors:
            return
        values, most = self.cleaned_data, self.chosen_game.max_seats - 1
        values["big_blind"] = values["big_blind"] or min(MOST_CHIPS, 2 * (values["small_blind"] or 50))
        values["stack"] = values["stack"] or usual_stack(values["big_blind"])
        values["ending"] = values["ending"] or "last-chip"
        if values["small_blind"] is None or not self.chosen_game.blinds:
            values["small_blind"] = values["big_blind"] // 2
        if values["small_blind"] > values["big_blind"]:
            self.add_error("small_blind", "This can't be more than the big blind.")
        if not 1 <= (count := len(self.lineup)) <= most:
            self.add_error(None, f"{self.chosen_game.name} takes 1 to {most} opponents, and you picked {count}.")

    @property
    def chosen_game(self) -> Game:
        return GAMES[self.cleaned_data["game"]]

    @property
    def lineup(self) -> list[str]:
        return [name for name, _ in self._seated()]

    @property
    def rebuys(self) -> bool:
        return bool(self.cleaned_data["ending"] == "cash")

    @property
    def stakes(self) -> Stakes:
        values = self.cleaned_data
        rise_every = 0 if self.rebuys else values["rise_every"] or 0
        wanted = {"on": True, "off": False}.get(values["faces"])
        faces = None if wanted == self.chosen_game.faces else wanted
        forced = values["small_blind"], values["big_blind"], values["ante"] or 0
        return Stakes(*forced, values["max_raises"], rise_every, faces)

    @property
    def stacks(self) -> list[int]:
        fields = ["stack-you", *(f"stack-{name}-{turn}" for name, turn in self._seated())]
        return [self.cleaned_data[field] or self.cleaned_data["stack"] for field in fields]

    def to_remember(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value is not None}

    def own_stacks(self) -> dict[str, str]:
        """The seats whose stack is not everyone's, as shown in the form."""
        shown = {name: self[name].value() for name in self.fields if name.startswith("stack-")}
        return {name: str(chips) for name, chips in shown.items() if chips and str(chips) != str(self["stack"].value())}

    def faults(self) -> list[str]:
        return [
            f"{self[name].label}: {fault}" if name in self.fields else str(fault)
            for name, faults in self.errors.items()
            for fault in faults
        ]

    def _seated(self) -> list[tuple[str, int]]:
        """One of each bot in turn, so that twins don't sit side by side."""
        counts = {name: self.cleaned_data.get(f"seats-{name}") or 0 for name in BOTS}
        turns = range(1, max(counts.values()) + 1)
        return [(name, turn) for turn in turns for name, count in counts.items() if count >= turn]
