"""A report's filter, as its address has it."""

from datetime import date, time
from typing import Any

from django import forms

from sidepot.cards.grid import CELL_NAMES
from sidepot.coach.leaks.counting import LeakKey
from sidepot.errors import InvalidError
from sidepot.rules import GAMES
from sidepot.stats.hud import EVERY
from sidepot.stats.report.breakdowns import table_size
from sidepot.stats.report.facts import POSITIONS, Venue
from sidepot.stats.report.filters import DEPTHS, Filter, seconds_at
from sidepot.stats.report.sample import Sample

KINDS = {"cash": "Cash games", "tournaments": "Tournaments", "here": "Played here"}
ORDERS = {"": "Newest", "wins": "Biggest wins", "losses": "Biggest losses", "cost": "Costliest mistakes"}

_FIRST, _LAST = seconds_at(date.min, time.min), seconds_at(date.max, time.max)
_SAME = ("site", "game", "currency", "stakes", "size", "tournament", "position", "depth", "hand", "showdown")


def _choice(label: str, everything: str, choices: dict[str, str]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices={"": everything} | choices)


def _met(label: str) -> forms.CharField:
    """A choice among what the person's hands have. Any other text finds no hand."""
    return forms.CharField(label=label, required=False, max_length=100, strip=False, widget=forms.Select)


def _day(label: str) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


def _hidden(*choices: str) -> forms.ChoiceField:
    return forms.ChoiceField(required=False, choices=[(each, each) for each in choices], widget=forms.HiddenInput)


class ReportForm(forms.Form):
    first = _day("From")
    last = _day("To")
    site = _met("Site")
    game = _choice("Game", "All", {key: game.name for key, game in GAMES.items()})
    stakes = _met("Stakes")
    size = forms.IntegerField(label="Table", required=False, min_value=2, max_value=99, widget=forms.Select)
    position = _choice("Position", "Any", {name: name for name in POSITIONS if name})
    depth = _choice("Stack depth", "Any", {key: depth.title for key, depth in DEPTHS.items()})
    # Links set these.
    kind = _hidden(*KINDS)
    unit = _hidden("bb")
    currency = forms.CharField(required=False, max_length=100, strip=False, widget=forms.HiddenInput)
    tournament = forms.CharField(required=False, max_length=100, strip=False, widget=forms.HiddenInput)
    since = forms.IntegerField(required=False, min_value=_FIRST, max_value=_LAST, widget=forms.HiddenInput)
    until = forms.IntegerField(required=False, min_value=_FIRST, max_value=_LAST, widget=forms.HiddenInput)
    hand = _hidden(*CELL_NAMES)
    showdown = forms.NullBooleanField(widget=forms.HiddenInput)
    raked = forms.BooleanField(required=False, widget=forms.HiddenInput)
    statistic = _hidden(*EVERY)
    did = forms.NullBooleanField(widget=forms.HiddenInput)
    leak = forms.CharField(required=False, widget=forms.HiddenInput)
    order = _hidden(*ORDERS)
    shade = _hidden("mistakes", "played")

    def clean_leak(self) -> str:
        leak: str = self.cleaned_data["leak"]
        if leak and not LeakKey.read(leak):
            raise forms.ValidationError("there is no such leak")
        return leak

    def asked(self) -> dict[str, Any]:
        if not self.is_valid():
            faults = (f"{self[name].label.lower()}: {faults[0]}" for name, faults in self.errors.items())
            raise InvalidError("; ".join(faults))
        return self.cleaned_data

    def filter(self) -> Filter:
        asked = self.asked()
        since = [asked["since"], asked["first"] and seconds_at(asked["first"], time.min)]
        until = [asked["until"], asked["last"] and seconds_at(asked["last"], time.max)]
        return Filter(
            since=max((each for each in since if each is not None), default=None),
            until=min((each for each in until if each is not None), default=None),
            **{name: asked[name] for name in (*_SAME, "raked", "statistic", "did")},
        )

    def offer(self, sample: Sample) -> None:
        """Only what these hands have, and what is chosen."""
        venues, asked = sorted(sample.venues, key=_by_stakes), self.asked()
        sizes = sorted({*(venue.size for venue in venues), asked["size"]} - {None})
        games = {venue.game for venue in venues} | {asked["game"]}
        options: dict[str, dict[Any, str]] = {
            "site": {site: site for site in sorted({*(venue.site for venue in venues), asked["site"]})},
            "stakes": {stakes: stakes for stakes in (*(venue.stakes for venue in venues), asked["stakes"])},
            "size": {size: table_size(size) for size in sizes},
            "game": {key: game.name for key, game in GAMES.items() if key in games},
        }
        for name, choices in options.items():
            self.fields[name].widget.choices = [("", "All"), *(item for item in choices.items() if item[0])]


def _by_stakes(venue: Venue) -> tuple[str, float, float]:
    return venue.currency, venue.big_blind, venue.small_blind
