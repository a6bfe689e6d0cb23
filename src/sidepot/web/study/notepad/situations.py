"""One hand's share of the sums that leaks are named from, packed so that any set of hands adds up at once."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from sidepot.coach.leaks.counting import Counts
from sidepot.web.study.notepad.models import StatTally

_AMOUNT = np.dtype([("code", "<u4"), ("amount", "<f4")])


def pack(counts: Counts) -> bytes:
    named = ((situation, *item) for situation, amounts in counts.items() for item in amounts.items())
    coded = [(_code(situation, name), amount) for situation, name, amount in named if amount]
    return np.array(coded, _AMOUNT).tobytes()


def added_up(user_id: int, packed: Iterable[bytes]) -> Counts:
    """Of some of this person's hands. Their sums over all hands have every name, and so tell what the codes mean."""
    tallies = StatTally.objects.filter(user_id=user_id, topic=StatTally.Topic.SITUATION).values_list("key", "sums")
    names = {_code(situation, name): (situation, name) for situation, sums in tallies for name in sums}
    amounts = np.frombuffer(b"".join(packed), _AMOUNT)
    codes = np.unique(amounts["code"])
    totals = np.bincount(codes.searchsorted(amounts["code"]), amounts["amount"])
    counts: Counts = defaultdict(Counter)
    for code, total in zip(codes.tolist(), totals.tolist(), strict=True):
        if code in names:  # or else its hands have just been removed
            situation, name = names[code]
            counts[situation][name] = total
    return counts


def _code(situation: str, name: str) -> int:
    return zlib.crc32(f"{situation} {name}".encode())
