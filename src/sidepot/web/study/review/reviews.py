"""The graded decisions of a hand or a game, costliest first. Pages and the API both call these."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from uuid import UUID

from django.db.models import Count, QuerySet, Sum
from django.http import Http404

from sidepot.cards.card import UNKNOWN
from sidepot.coach.results import Decision
from sidepot.coach.turns import view_at
from sidepot.errors import InvalidError
from sidepot.rules import View
from sidepot.web.core.refusals import TooMuchError
from sidepot.web.people.accounts.models import User
from sidepot.web.play.table.models import StoredChair
from sidepot.web.study.notepad.models import MISSED_READ, OUTDATED, PROVISIONAL, UNGRADED, Entry, Source
from sidepot.web.study.ranked_guard import RankedGuard
from sidepot.web.study.review import grading

MOST_SHOWN = 20  # of a game's decisions


@dataclass(frozen=True)
class Moment:
    entry: Entry
    view: View  # as the decision was faced
    decision: Decision


@dataclass(frozen=True)
class Review:
    hands: int
    waiting: int = 0
    failed: int = 0
    outdated: int = 0  # hands with an earlier coach's grades, which are being given again
    missed_reads: int = 0  # a game's hands that have one
    loss_bb: float = 0.0
    moments: list[Moment] = field(default_factory=list)


def open_view(user: User, entry: Entry) -> View:
    """Of a kept hand, if the coach can and may discuss it."""
    view = entry.view()
    if UNKNOWN in view.hole:
        raise InvalidError("this hand doesn't say which cards you held")
    RankedGuard(user).keep(view, made_up=entry.source == Source.IMPORTED)
    return view


def of_hand(user: User, entry: Entry, *, again: bool = False) -> Review:
    view = open_view(user, entry)
    row = Entry.objects.filter(pk=entry.pk)
    # Asked first: a job may end at any moment, and old grades must not pass for new.
    unfinished, outdated = row.filter(UNGRADED | PROVISIONAL).exists(), row.filter(OUTDATED).exists()
    entry.refresh_from_db(fields=["loss_bb"])
    decisions = entry.decisions()
    moments = _costliest_first(_moments(entry, view, decisions or []))
    review = Review(1, loss_bb=entry.loss_bb or 0.0 if decisions else 0.0, moments=moments)
    if unfinished:
        failed = grading.ask(entry, again=again) == "failed"
        return replace(review, waiting=int(not failed), failed=int(failed))
    with suppress(TooMuchError):  # its grades can be read as they are
        if outdated and grading.ask(entry, again=again) == "waiting":
            return replace(review, outdated=1)
    return review


def of_game(user: User, table_id: UUID, *, again: bool = False) -> Review:
    """Of its finished hands, with only the decisions that cost something. An import stands as a game."""
    entries = Entry.objects.filter(user=user, table_id=table_id).exclude(hole="")  # watched, or with unseen cards
    losses = list(entries.order_by("id").values_list("id", "loss_bb"))
    if not losses and not StoredChair.objects.filter(user=user, table_id=table_id).exists():
        raise Http404("you have no such table")
    ungraded, outdated = (set(entries.filter(kind).values_list("id", flat=True)) for kind in (UNGRADED, OUTDATED))
    wanted = [Entry(pk=pk, user=user) for pk in (*sorted(ungraded), *sorted(outdated))]
    failed = grading.ask_for_many(user.pk, wanted, again=again) if wanted else set()
    return Review(
        len(losses),
        waiting=len(ungraded - failed),
        failed=len(ungraded & failed),
        outdated=len(outdated - failed),
        missed_reads=entries.filter(leaks__contains=f" {MISSED_READ} ").count(),
        loss_bb=sum(loss or 0 for _, loss in losses),
        moments=_costliest(user, entries),
    )


def of_import(user: User, upload_id: UUID) -> Review:
    """Of the hands that have grades so far. It asks for none."""
    entries = Entry.objects.filter(user=user, table_id=upload_id, loss_bb__isnull=False)
    sums = entries.aggregate(hands=Count("*"), loss_bb=Sum("loss_bb", default=0.0))
    missed_reads = entries.filter(leaks__contains=f" {MISSED_READ} ").count()
    return Review(**sums, missed_reads=missed_reads, moments=_costliest(user, entries))


def _costliest(user: User, entries: QuerySet[Entry]) -> list[Moment]:
    silence, moments = RankedGuard(user), list[Moment]()
    for entry in entries.filter(loss_bb__gt=0).exclude(UNGRADED).order_by("-loss_bb", "id")[: 10 * MOST_SHOWN]:
        if len(moments) == MOST_SHOWN and (entry.loss_bb or 0) <= moments[-1].decision.cost_bb:
            break
        if not silence.covers(view := entry.view()):
            costly = [decision for decision in entry.decisions() or () if decision.erred]
            moments = _costliest_first(moments + _moments(entry, view, costly))[:MOST_SHOWN]
    return moments


def _moments(entry: Entry, view: View, decisions: list[Decision]) -> list[Moment]:
    return [Moment(entry, view_at(view, made.event), made) for made in decisions]


def _costliest_first(moments: list[Moment]) -> list[Moment]:
    return sorted(moments, key=lambda moment: (-moment.decision.cost_bb, -moment.decision.loss_bb))
