"""Searching and filtering a person's hands, for pages and the API alike."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from django import forms
from django.db.models import Case, Q, QuerySet, Value, When

from sidepot.cards.card import parse_cards
from sidepot.cards.grid import CELL_NAMES
from sidepot.cards.ranges import Range, cell_weights
from sidepot.coach.leaks.counting import LeakKey
from sidepot.coach.leaks.kinds import LEAKS
from sidepot.errors import InvalidError, SidepotError
from sidepot.rules import GAMES
from sidepot.rules.positions import POSITION_NAMES
from sidepot.web.study.notepad.models import EXPLOIT, MISSED_READ, SUMMED_SOURCES, TOURNAMENTS, Entry
from sidepot.web.study.notepad.rivals import KEY
from sidepot.web.study.notepad.search.words import Words

SHOW = {
    "played": ("Hands you entered", Q(entered=True)),
    "won": ("Won", Q(won_bb__gt=0)),
    "lost": ("Lost", Q(won_bb__lt=0)),
    "showdown": ("Showdowns", Q(showdown=True)),
    "mistakes": ("With a mistake", ~Q(leaks="") & Q(loss_bb__gt=0)),
    "reads": ("With a missed read", Q(leaks__contains=f" {MISSED_READ} ")),
    "exploits": ("With an exploit", Q(leaks__contains=f" {EXPLOIT} ")),
    "noted": ("With a note", ~Q(note="")),
}
# Databases disagree on where nulls sort, so each order leaves them out.
ORDERS = {
    "": ("Newest first", Q(), ("-played", "-id")),
    "oldest": ("Oldest first", Q(), ("played", "id")),
    "wins": ("Biggest wins", Q(won_bb__isnull=False), ("-won_bb", "-id")),
    "losses": ("Biggest losses", Q(won_bb__isnull=False), ("won_bb", "-id")),
    "cost": ("Most value lost", Q(loss_bb__isnull=False), ("-loss_bb", "-id")),
}


def _choice(label: str, everything: str, choices: dict[str, Any]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices={"": everything} | choices)


class HandSearch(forms.Form):
    q = forms.CharField(
        label="Search",
        required=False,
        max_length=200,
        widget=forms.SearchInput({"placeholder": "A note, a name, cards like AhKh, or hands like QQ+, AKs"}),
    )
    game = _choice("Game", "All", {key: game.name for key, game in GAMES.items()})
    source = _choice("From", "All", SUMMED_SOURCES)
    position = _choice("Position", "Any", {name: name for name in POSITION_NAMES})
    show = _choice("Show", "All hands", {key: title for key, (title, _) in SHOW.items()})
    order = _choice("Order", "", {key: title for key, (title, _, _) in ORDERS.items()})
    # Other pages link here with these.
    table = forms.UUIDField(required=False, widget=forms.HiddenInput)
    opponent = forms.RegexField(rf"\A{KEY}\Z", required=False, widget=forms.HiddenInput)
    leak = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean_leak(self) -> str:
        leak: str = self.cleaned_data["leak"]
        if leak and leak not in LEAKS and not LeakKey.read(leak):
            raise forms.ValidationError("there is no such leak")
        return leak

    def require_valid(self) -> "HandSearch":
        if not self.is_valid():
            raise InvalidError("; ".join(f"{name}: {faults[0]}" for name, faults in self.errors.items()))
        return self

    def among(self, entries: QuerySet[Entry]) -> list[int]:
        """The ids of those that fit, in order. One pass gives both their count and any page."""
        asked = self.require_valid().cleaned_data
        _, sortable, order = ORDERS[asked["order"]]
        entries = entries.filter(sortable, **{key: asked[key] for key in ("game", "position") if asked[key]})
        if source := asked["source"]:
            entries = entries.filter(from_source(source))
        if asked["table"]:
            entries = entries.filter(table_id=asked["table"])
        if asked["opponent"]:
            entries = entries.filter(rivals__contains=asked["opponent"])
        if asked["leak"]:
            entries = entries.filter(with_leak(asked["leak"]))
        if asked["show"]:
            entries = entries.filter(SHOW[asked["show"]][1])
        entries = entries.order_by(*order)
        if not asked["q"]:
            return list(entries.values_list("id", flat=True))
        words, cards = Words(asked["q"]), _as_cards(asked["q"])
        # The database leaves out most of what can't fit. Names are stored folded, and notes are not.
        may_fit = ~Q(note="") | Q(*(Q(names__icontains=word) for word in words.words), id__isnull=False)
        held = Value(0) if cards is None else Case(When(cards, then=1), default=0)
        rows = entries.filter(may_fit | (cards or Q())).values_list("id", held, "note", "names")
        fit = cache(words.are_in)  # the hands of one table have the same names
        return [entry_id for entry_id, has_cards, note, names in rows if has_cards or fit(note, names)]


def from_source(source: str) -> Q:
    """One of `SUMMED_SOURCES`."""
    return Q(tournament=True) if source == TOURNAMENTS else Q(source=source, tournament=False)


def with_leak(key: str) -> Q:
    """A kind of mistake, or a leak in one place or in all."""
    return Q(leaks__contains=f" {key} ") | Q(leaks__contains=f" {key}.")


def _as_cards(text: str) -> Q | None:
    """Besides being looked for in notes and names, text is read as cards or a range where it can be."""
    with suppress(SidepotError):
        return Q(*(Q(hole__contains=str(card)) | Q(board__contains=str(card)) for card in set(parse_cards(text))))
    with suppress(SidepotError):
        if text.lower() != "random" and "%" not in text:  # ranges too, but far likelier to be from a note
            weights = cell_weights(Range.parse(text))
            return Q(start__in=[name for name, weight in zip(CELL_NAMES, weights, strict=True) if weight])
    return None


def fetch(ids: Sequence[int]) -> list[Entry]:
    rows = Entry.objects.select_related("facts").in_bulk(ids)
    return [rows[entry_id] for entry_id in ids if entry_id in rows]
