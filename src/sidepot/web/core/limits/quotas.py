"""Leaky buckets, for each person and each address. A whole quota can be used at once, and then comes back evenly.

They are in the database, so that every server process sees them. A process writes only once it has handed out a
twentieth of a bucket, and learns what the others have in doing so. Most requests therefore cost no query.
"""

import math
import threading
from contextlib import suppress
from dataclasses import dataclass
from time import time

from cachetools import LRUCache
from django.conf import settings
from django.db import Error
from django.db.models import F
from django.db.models.functions import Greatest
from django.http import HttpRequest

from sidepot.web.core.fingerprints import fingerprint
from sidepot.web.core.limits import visitors
from sidepot.web.core.limits.models import Debt
from sidepot.web.core.refusals import TooMuchError

_MINUTE, _HOUR, _DAY = 60, 3600, 86_400
_UNWRITTEN = 0.05
_MOST_REMEMBERED = 50_000


@dataclass
class _Bucket:
    paid_at: float = 0.0
    unwritten: float = 0.0  # in the seconds that it takes to come back

    def owed(self) -> float:
        return max(self.paid_at - time(), 0) + self.unwritten


_buckets: LRUCache[str, _Bucket] = LRUCache(_MOST_REMEMBERED)
_lock = threading.Lock()


@dataclass(frozen=True)
class Quota:
    name: str
    per_person: float | None
    per_address: float  # new guests cost nothing, so this is the one that holds against malice
    seconds: int
    refusal: str = ""

    def used(self, request: HttpRequest) -> dict[str, float]:
        """The share that is gone, for "person" and for "address". From 1 on, it is used up."""
        payers = self._payers(request)
        with _lock:
            found = {kind: _buckets.get(key) for kind, key, _ in payers}
        return {kind: bucket.owed() / self.seconds for kind, bucket in found.items() if bucket}

    def require(self, request: HttpRequest) -> None:
        if (used := max(self.used(request).values(), default=0)) >= 1:
            raise TooMuchError(self.refusal, math.floor((used - 1) * self.seconds) + 1)

    def spend(self, request: HttpRequest, amount: float = 1) -> None:
        self.require(request)
        self.charge(request, amount)

    def charge(self, request: HttpRequest, amount: float) -> None:
        """For what has been used already. Call it outside any transaction."""
        for _, key, most in self._payers(request):
            with _lock:
                bucket = _buckets.setdefault(key, _Bucket())
                bucket.unwritten += self.seconds * amount / most
                if (cost := bucket.unwritten) < _UNWRITTEN * self.seconds:
                    continue
                bucket.paid_at, bucket.unwritten = max(bucket.paid_at, time()) + cost, 0
            with suppress(Error):  # what was done is done, and must be answered as such
                bucket.paid_at = max(bucket.paid_at, _write(fingerprint(key), cost))

    def _payers(self, request: HttpRequest) -> list[tuple[str, str, float]]:
        if math.isinf(scale := settings.LIMITS):
            return []
        payers = [("address", visitors.address(request), self.per_address)]
        if self.per_person and (person := visitors.person(request)):
            payers.append(("person", person, self.per_person))
        return [(kind, f"{self.name} {kind} {who}", most * scale) for kind, who, most in payers]


GUESTS = Quota("guests", None, 1000, _HOUR, "too many guests have come from your address")
TABLES = Quota("tables", 5000, 10_000, _HOUR, "you have opened too many tables")
ENTRANTS = Quota("entrants", 10_000, 20_000, _HOUR, "you have opened too many tournaments")
WRONG_CODES = Quota("codes", None, 30, 15 * _MINUTE, "too many wrong links have been tried from your address")
CHAT = Quota("chat", 20, 400, _MINUTE, "you are chatting too fast")
TABLE_COMMANDS = Quota("commands", 120, 2400, _MINUTE, "you have asked too much of the table")
PASSWORDS = Quota("passwords", None, 300, 15 * _MINUTE, "too many passwords have been tried from your address")
UPLOADS = Quota("uploads", 500 * 2**20, 1000 * 2**20, _DAY, "you have uploaded too much for one day")
# Seconds of the processor.
STUDY = Quota("study", 150, 300, 5 * _MINUTE, "the coach needs a short rest")
SLOW_WORK = Quota("slow", 15, 30, _MINUTE)  # it refuses nothing by itself: see `concurrency`


def forget_paid() -> None:
    Debt.objects.filter(paid_at__lt=time()).delete()


def _write(key: str, cost: float) -> float:
    row = Debt.objects.filter(key=key)
    while not row.update(paid_at=Greatest(F("paid_at"), time()) + cost):
        Debt.objects.get_or_create(key=key)
    return row.values_list("paid_at", flat=True).first() or 0
