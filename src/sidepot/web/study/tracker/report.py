"""The hands that a request asks about, and the addresses that lead on from them."""

from operator import itemgetter
from typing import Any, NamedTuple
from urllib.parse import urlencode

import numpy as np
from django.db.models import FilteredRelation, Q
from django.http import QueryDict
from django.urls import reverse

from sidepot.coach.leaks.counting import Counts, LeakKey
from sidepot.coach.leaks.naming import title_of
from sidepot.stats.habits import VERSION
from sidepot.stats.hud import EVERY
from sidepot.stats.report.facts import read_venue
from sidepot.stats.report.filters import moment
from sidepot.stats.report.sample import Sample
from sidepot.web.study.notepad import recounting, situations
from sidepot.web.study.notepad.models import TOURNAMENTS, Entry, Source, StatTally
from sidepot.web.study.notepad.search.finding import from_source, with_leak
from sidepot.web.study.tracker.forms import KINDS, ReportForm

_ENTRIES = {
    "cash": from_source(Source.IMPORTED),
    "tournaments": from_source(TOURNAMENTS),
    "here": ~Q(source=Source.IMPORTED),
}
_KIND_OF = {Source.IMPORTED.value: "cash", TOURNAMENTS: "tournaments"}  # by the source of a sum
_PAGE_S_OWN = ("statistic", "did", "showdown", "raked", "leak", "hand", "order", "shade")  # no link carries these on


class Narrowing(NamedTuple):
    """A part of the filter that has no field."""

    words: str
    without: str  # the address of the same page


class TrackerReport:
    """Raises InvalidError for a filter that can't be read."""

    def __init__(self, user_id: int, query: QueryDict, route: str, with_leaks: bool = False) -> None:
        self.user_id, self.route, self.form = user_id, route, ReportForm(query)
        self.asked, self._with_leaks = self.form.asked(), with_leaks
        self._query = {name: value for name in self.form.fields if (value := query.get(name))}
        if self._load():
            recounting.catch_up(user_id)
            self._load()
        self.form.offer(self._whole)
        self.sample = self.form.filter().of(self._whole)
        if leak := self.asked["leak"]:
            with_it = Entry.objects.filter(with_leak(leak), user_id=user_id).values_list("id", flat=True)
            self.sample = self.sample.where(np.isin(self.sample.ids, list(with_it)))

    def _load(self) -> int:
        """Gives how many hands have yet to be counted again, and are left out."""
        played = StatTally.objects.filter(user_id=self.user_id, topic=StatTally.Topic.POSITION, hands__gt=0)
        met = {_KIND_OF.get(source, "here") for source in played.values_list("source", flat=True).distinct()}
        self.kind: str = self.asked["kind"] or next((kind for kind in KINDS if kind in met), "cash")
        self.kinds = {kind: title for kind, title in KINDS.items() if met and kind in {*met, self.kind}}
        own = Entry.objects.filter(_ENTRIES[self.kind], user_id=self.user_id, counted=True, won_bb__isnull=False)
        own = own.alias(fresh=FilteredRelation("facts", condition=Q(facts__version=VERSION)))
        names = ["fresh__row", "fresh__venue", "id", "loss_bb"] + ["fresh__situations"] * self._with_leaks
        found = list(own.values_list(*names))
        counted = [row for row in found if row[0] is not None]
        rows, venues, ids, lost, *packed = (list(map(itemgetter(column), counted)) for column in range(len(names)))
        self._whole = Sample.of(rows, venues, read_venue, ids, lost)
        self._situations = (ids, *packed)
        self.waiting = len(found) - len(counted)
        return self.waiting

    def situations(self) -> Counts:
        """What its leaks are named from. The report must have been made `with_leaks`."""
        ids, packed = self._situations
        if len(self.sample) < len(ids):
            packed = [packed[nth] for nth in np.flatnonzero(np.isin(ids, self.sample.ids)).tolist()]
        return situations.added_up(self.user_id, packed)

    def address(self, route: str, **changes: object) -> str:
        """Of a page with the same filter, but for these changes. None takes a part out."""
        kept = {name: value for name, value in self._query.items() if name not in _PAGE_S_OWN}
        return self._address(route, kept | changes)

    def changed(self, **changes: object) -> str:
        """Of this very page."""
        return self._address(self.route, self._query | changes)

    def _address(self, route: str, query: dict[str, Any]) -> str:
        query = {"kind": self.kind} | query
        given = {name: value for name, value in query.items() if value not in (None, "")}
        return f"{reverse(f'tracker:{route}')}?{urlencode(given)}"

    @property
    def filtered(self) -> bool:
        return bool(self._query.keys() - {"kind", "unit", "order", "shade"})

    @property
    def chosen(self) -> int:
        """How many of the fields on the page are set."""
        return sum(field.name in self._query for field in self.form.visible_fields())

    def narrowings(self) -> list[Narrowing]:
        asked, found = self.asked, dict[tuple[str, ...], str]()
        if asked["currency"]:
            found["currency",] = f"In {asked['currency']}"
        if asked["tournament"]:
            found["tournament",] = f"Tournament #{asked['tournament']}"
        if asked["since"] is not None or asked["until"] is not None:
            ends = (
                "…" if asked[end] is None else f"{moment(asked[end]):%d %b %Y, %H:%M}" for end in ("since", "until")
            )
            found["since", "until"] = " to ".join(ends)
        if asked["hand"]:
            found["hand",] = f"Holding {asked['hand']}"
        if asked["showdown"] is not None:
            found["showdown",] = "At showdown" if asked["showdown"] else "Without showdown"
        if asked["raked"]:
            found["raked",] = "You paid rake"
        if statistic := EVERY.get(asked["statistic"]):
            outcome = {None: "every chance", True: "you did", False: "you didn’t"}[asked["did"]]
            found["statistic", "did"] = f"{statistic.name}: {outcome}"
        if leak := LeakKey.read(asked["leak"]):
            found["leak",] = title_of(leak)
        return [Narrowing(words, self.changed(**dict.fromkeys(names))) for names, words in found.items()]
