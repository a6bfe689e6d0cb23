"""Packing the bots' memories for a kept hand, as a delta against an earlier hand's.

Hand n of a game builds on hand n & (n - 1), as in Subversion's skip-deltas: most bases are near, and no chain is long.
"""

from collections.abc import Sequence

from django.utils import timezone

from sidepot.play import Player
from sidepot.web.study.notepad import deltas
from sidepot.web.study.notepad.models import Entry, Lineup


def lineup_of(entry: Entry, players: Sequence[Player]) -> Lineup:
    """`players` are by seat."""
    lineup = Lineup(
        bots=[player.bot for player in players],
        versions=[player.version for player in players],
        memories=[None if player.memory is None else True for player in players],
    )
    if any(lineup.memories):
        base = _base(entry)
        lineup.base = base.pk if base else None
        by_name = {player.name: player.memory for player in players}  # a name stays while the seats move round
        lineup.packed = deltas.pack(by_name, base.unpacked() if base else None)
    return lineup


def _base(entry: Entry) -> Lineup | None:
    """Any of the person's own will do. One from another game that is open at once only makes a longer delta."""
    assert entry.number
    if not (number := entry.number & (entry.number - 1)):
        return None
    latest = Entry.objects.filter(user_id=entry.user_id, played__lte=timezone.now()).order_by("-played", "-id")
    near = latest.values_list("id", "number")[: 4 * (entry.number - number)]
    found = next((entry_id for entry_id, its_number in near if its_number == number), None)
    return Lineup.objects.filter(pk=found, packed__isnull=False).first() if found else None
