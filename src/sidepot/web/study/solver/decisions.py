"""One press from the coach's card to a solve of that street, open at that decision."""

from urllib.parse import urlencode
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from sidepot.coach.turns import view_at
from sidepot.errors import IllegalError
from sidepot.rules import View
from sidepot.web.core.limits.concurrency import allowance
from sidepot.web.people.accounts.access import member
from sidepot.web.play.friends import visits
from sidepot.web.study.drills.models import Question
from sidepot.web.study.notepad.models import Entry
from sidepot.web.study.ranked_guard import RankedGuard
from sidepot.web.study.review.card import square
from sidepot.web.study.review.reviews import open_view
from sidepot.web.study.solver import solves
from sidepot.web.study.solver.ordering import methods, starting_points


@require_POST
def from_review(request: HttpRequest, entry_id: int, event: int) -> HttpResponse:
    entry = get_object_or_404(Entry, user=member(request), pk=entry_id)
    view = open_view(member(request), entry)
    if not any(made.event == event for made in entry.decisions() or ()):
        raise Http404
    return _open(request, view, event, entry.currency)


@require_POST
def from_table(request: HttpRequest, table_id: UUID) -> HttpResponse:
    place = visits.for_coach(member(request), table_id)
    if (view := place.sitting.view(place.chair)) is None or place.sitting.actor != place.chair:
        raise IllegalError("you have no decision to make now")
    return _open(request, view, len(view.events))


@require_POST
def from_drill(request: HttpRequest, question_id: UUID) -> HttpResponse:
    asked = get_object_or_404(Question, user=member(request), pk=question_id)
    if asked.right is None:
        return redirect("drills:question", asked.pk)
    view = asked.posed().spot.view()
    return _open(request, view, len(view.events))


def _open(request: HttpRequest, view: View, event: int, currency: str = "") -> HttpResponse:
    """A street that has been solved already is not solved again."""
    user = member(request)
    RankedGuard(user).keep_all()
    with allowance(request):
        street = starting_points.street_of(view, view.state.game.streets[view_at(view, event).street])
        order, memory = methods.first(starting_points.order_for(street, currency))
    known = next((solve for solve in solves.own(user) if solve.spot == order and not solve.note), None)
    solve = known or solves.start(user, order, memory, solves.origin(request))
    place = urlencode({"line": ",".join(street.line(event)), "hand": square(view)})
    return redirect(f"{reverse('solver:solve', args=[solve.pk])}#{place}")
