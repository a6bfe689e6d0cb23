"""Grading a tournament's last table by ICM, once the player has given its prizes."""

from collections.abc import Sequence

from django.db.models import QuerySet

from sidepot.history.phh.codec import read_hand
from sidepot.solver.typed_lists import read_prizes
from sidepot.web.core.downloads import rows_by_id
from sidepot.web.study.notepad.grading import set_prizes
from sidepot.web.study.notepad.models import Entry
from sidepot.web.study.review.grading import ask_for_many

MOST_HANDS = 900  # of one last table


def given(ids: Sequence[int]) -> tuple[list[float], int]:
    """Among a tournament's hands: the prizes of the first that has any, and how many hands have any."""
    entries = Entry.objects.filter(pk__in=ids[-MOST_HANDS:], phh__contains="\n_prizes = ")
    earliest = entries.order_by("played", "id").only("phh").first()
    return list(read_hand(earliest.phh).setup.prizes if earliest else ()), entries.count()


def give(user_id: int, ids: Sequence[int], typed: str) -> int:
    """`ids` are all of a tournament's hands, in order. Without a word typed, its prizes are taken away.

    Gives how many hands have prizes now.
    """
    prizes, ids = read_prizes(typed) if typed.strip() else [], ids[-MOST_HANDS:]
    players = _last_table(ids) if prizes else {}
    changed = set_prizes(user_id, {entry_id: prizes[: players.get(entry_id, 0)] for entry_id in ids})
    ask_for_many(user_id, _gradable(changed), again=True)
    return len(players)


def _last_table(ids: Sequence[int]) -> dict[int, int]:
    """By hand, how many were dealt in: as far back from the last hand as no chip has come to the table or left it."""
    players, chips = {}, None
    for entry in rows_by_id(Entry.objects.only("phh"), ids[::-1]):
        stacks = read_hand(entry.phh).setup.stacks
        if chips not in (None, sum(stacks)):
            break
        players[entry.pk], chips = len(stacks), sum(stacks)
    return players


def _gradable(ids: Sequence[int]) -> QuerySet[Entry]:
    return Entry.objects.filter(pk__in=ids).exclude(hole="").only("user").order_by("-played", "-id")
