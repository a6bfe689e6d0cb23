from typing import Any
from uuid import UUID

from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from sidepot.cards.deck import chance
from sidepot.coach.drills.puzzle import Puzzle, judge, sizes_in
from sidepot.coach.drills.spot import DrillSpot
from sidepot.coach.leaks.counting import LeakKey
from sidepot.errors import SidepotError
from sidepot.web.core.limits import quotas
from sidepot.web.core.limits.concurrency import allowance
from sidepot.web.core.refusals import sentence, status_of
from sidepot.web.people.accounts.access import member
from sidepot.web.play.table import games
from sidepot.web.play.table.models import StoredChair
from sidepot.web.study.charts.links import chart_url
from sidepot.web.study.imports.models import Upload
from sidepot.web.study.notepad.models import TOURNAMENTS, Entry, Source
from sidepot.web.study.progress.standing import PlayerProgress
from sidepot.web.study.review import reviews, whole_import
from sidepot.web.study.review.card import chart_grid, graded, on_a_chart
from sidepot.web.study.review.leak_examples import examples, moment_in
from sidepot.web.study.review.showing import answer_in, posed


@never_cache
def hand(request: HttpRequest, entry_id: int) -> HttpResponse:
    """A POST asks again for grades that failed."""
    user = member(request)
    entry = get_object_or_404(Entry, user=user, pk=entry_id)
    review = reviews.of_hand(user, entry, again=request.method == "POST")
    return _page(request, review, entry.table_id, entry)


@never_cache
def game(request: HttpRequest, table_id: UUID) -> HttpResponse:
    if upload := Upload.objects.filter(user=member(request), pk=table_id).first():
        return _whole_import(request, upload)
    review = reviews.of_game(member(request), table_id, again=request.method == "POST")
    return _page(request, review, table_id)


def _whole_import(request: HttpRequest, upload: Upload) -> HttpResponse:
    """A POST starts its grading."""
    if request.method == "POST":
        whole_import.start(upload)
        return redirect(request.path)
    whole, review = whole_import.standing(upload.pk), reviews.of_import(upload.user, upload.pk)
    games_in_it = Entry.objects.filter(table_id=upload.pk).values_list("game", "tournament").annotate(hands=Count("*"))
    game, tournament, _ = next(iter(games_in_it.order_by("-hands", "game", "tournament")), ("", False, 0))
    standing = PlayerProgress(upload.user_id, game, TOURNAMENTS if tournament else Source.IMPORTED)
    context: dict[str, Any] = {
        "whole": whole,
        "most_in_full": whole_import.MOST_IN_FULL,
        "leak_hands": standing.hands_address,
        "named_leaks": standing.named_leaks(),
        # The page follows the first grades, which are quick. The full ones may take hours.
        "unsettled": whole.hands - whole.graded + 1 if whole.first_running else 0,
    }
    return _page(request, review, upload.pk, **context)


@require_safe
@never_cache
def leak_chart(request: HttpRequest, leak: str) -> HttpResponse:
    """The chart of the latest decision that shows this leak: the usual one, if any comes to that decision."""
    from sidepot.coach.drills.usual_chart import usual_chart  # brings in Numba
    from sidepot.coach.preflop_spot import chart_place

    if (key := LeakKey.read(leak)) is None:
        raise Http404("there is no such leak")
    moment = moment_in(user := member(request), examples(user, key)[0], key)
    with allowance(request):
        place = usual_chart(moment.view) or chart_place(moment.view)
    return redirect(chart_url(*place, moment.entry.start)) if place else redirect("review:hand", moment.entry.pk)


def _page(
    request: HttpRequest, review: reviews.Review, table_id: UUID | None, entry: Entry | None = None, **more: object
) -> HttpResponse:
    if request.method == "POST":
        return redirect(request.path)
    open_chairs = StoredChair.objects.filter(user=member(request), table__game_over=False)
    context = {
        "entry": entry,
        "review": review,
        "unsettled": review.waiting + review.outdated,
        "graded_hands": review.hands - review.waiting - review.failed,
        "moments": [graded(moment.view, moment.decision) | {"entry": moment.entry} for moment in review.moments],
        "table_id": table_id,
        "table_open": table_id and open_chairs.filter(table_id=table_id).exists(),
    }
    return render(request, "review/review.html", context | more)


@require_safe
def numbered_hand(request: HttpRequest, table_id: UUID, number: int) -> HttpResponse:
    """A hand that was over before it was loaded from a save is not kept, so its game's review stands in."""
    entry = Entry.objects.filter(user=member(request), table_id=table_id, number=number).first()
    return redirect("review:hand", entry.pk) if entry else redirect("review:game", table_id)


def _puzzle(request: HttpRequest, entry_id: int, event: int) -> tuple[Entry, Puzzle]:
    user = member(request)
    entry = get_object_or_404(Entry, user=user, pk=entry_id)
    view = reviews.open_view(user, entry)
    decision = next((made for made in entry.decisions() or () if made.event == event), None)
    if decision is None:
        raise Http404
    return entry, Puzzle(DrillSpot.of(view, entry.opponents(), event), sizes=sizes_in(decision))


@require_safe
@never_cache
def retry(request: HttpRequest, entry_id: int, event: int) -> HttpResponse:
    """Nothing is stored: the hand keeps the grade that it earned."""
    entry, puzzle = _puzzle(request, entry_id, event)
    verdict, fault, status = None, "", 200
    if "answer" in request.GET:
        try:
            with allowance(request):
                verdict = judge(puzzle, answer_in(request.GET))
        except SidepotError as error:
            fault, status = sentence(error), status_of(error)
    context = posed(puzzle, verdict) | {"entry": entry, "event": event, "fault": fault}
    return render(request, "review/retry.html", context, status=status)


@require_safe
@never_cache
def chart(request: HttpRequest, entry_id: int, event: int) -> HttpResponse:
    """For a review's page, which asks only for those that are looked at."""
    spot = _puzzle(request, entry_id, event)[1].spot
    if not on_a_chart(view := spot.view()):
        raise Http404
    with allowance(request):
        return JsonResponse(chart_grid(view))


@require_POST
def play_on(request: HttpRequest, entry_id: int, event: int) -> HttpResponse:
    return sit_at(request, _puzzle(request, entry_id, event)[1].spot)


def sit_at(request: HttpRequest, spot: DrillSpot) -> HttpResponse:
    """Open a practice table at this spot. Like a loaded hand, it counts in no record and teaches the bots nothing."""
    from sidepot.coach.drills.play_on import play_from

    user = member(request)
    quotas.TABLES.spend(request)
    with allowance(request):
        sitting, chair = play_from(spot, chance(None))
    return redirect("table", games.resume(user, sitting, chair).table_id)
