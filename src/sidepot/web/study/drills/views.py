from datetime import datetime, timedelta
from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import Count, Min, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from sidepot.bots import BOTS, DEFAULT_LINEUP
from sidepot.coach.drills.catalogue import TRAINER, drills, train
from sidepot.coach.drills.puzzle import Puzzle, judge
from sidepot.coach.drills.trainer_plan import POSITIONS, SITUATIONS
from sidepot.errors import SidepotError
from sidepot.rules.positions import POSITION_NAMES
from sidepot.web.core.limits.concurrency import allowance
from sidepot.web.core.portraits import portrait
from sidepot.web.core.refusals import sentence, status_of
from sidepot.web.people.accounts.access import member
from sidepot.web.people.accounts.guests import admit
from sidepot.web.people.accounts.models import User
from sidepot.web.study.drills import leak_drill, practice
from sidepot.web.study.drills.forms import SpotForm
from sidepot.web.study.drills.models import Mistake, Question
from sidepot.web.study.drills.practice import MISTAKES, OWN, READS, SCHEDULED
from sidepot.web.study.drills.trainer_form import TrainerForm, kept_plan
from sidepot.web.study.ranked_guard import RankedGuard
from sidepot.web.study.review.showing import answer_in, posed
from sidepot.web.study.review.views import sit_at

_TITLES = {MISTAKES: "Your mistakes", READS: "Your missed reads", OWN: "Your own spot"}


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    answered = Question.objects.filter(user=user).exclude(right=None).values("drill")
    scores = {row["drill"]: row for row in answered.annotate(all=Count("*"), good=Count("pk", filter=Q(right=True)))}
    listed: list[dict[str, Any]] = [
        {"key": key, "drill": drill, "score": scores.get(key), "portrait": portrait(drill.bot)}
        for key, drill in drills().items()
    ]
    context = {
        "mistakes": _scheduled(user, MISTAKES),
        "reads": _scheduled(user, READS),
        "trainer": next(item for item in listed if item["key"] == TRAINER),
        "basics": [item for item in listed if not item["drill"].bot and item["key"] != TRAINER],
        "styles": [item for item in listed if item["drill"].bot in DEFAULT_LINEUP],
        "more_styles": [item for item in listed if item["drill"].bot not in ("", *DEFAULT_LINEUP)],
        "earns": user and not user.is_guest,
        "points_today": user and practice.points_today(user),
        "daily_points": practice.DAILY_POINTS,
    }
    return render(request, "drills/home.html", context)


def _scheduled(user: User | None, drill: str) -> dict[str, Any]:
    now = timezone.now()
    counts = Mistake.objects.filter(user=user, read=drill == READS).aggregate(
        due_now=Count("pk", filter=Q(due__lte=now)),
        later=Count("pk", filter=Q(due__gt=now)),
        learnt=Count("pk", filter=Q(due=None)),
        next_due=Min("due"),
    )
    return counts | {"drill": drill, "title": _TITLES[drill], "next_in": _wait(counts["next_due"], now)}


@require_POST
def start(request: HttpRequest, drill: str) -> HttpResponse:
    if drill not in SCHEDULED and drill not in drills() and not leak_drill.leak_in(drill):
        raise Http404
    user = admit(request)
    if (asked := practice.unanswered(user, drill)) is None:
        with allowance(request):
            asked = _pose(request, user, drill)
    if asked is None:
        messages.success(request, "Nothing is due. Well done.")
        return redirect("drills:home")
    return redirect("drills:question", asked.pk)


@require_POST
def start_leak(request: HttpRequest, leak: str) -> HttpResponse:
    member(request)  # a stranger has no leak, and is not made a guest for asking
    return start(request, leak_drill.PREFIX + leak)


def _pose(request: HttpRequest, user: User, drill: str) -> Question | None:
    if drill in SCHEDULED:
        return practice.pose_mistake(user, drill)
    if leak := leak_drill.leak_in(drill):
        return practice.pose(user, drill, partial(leak_drill.ask_about, user, leak))
    make = partial(train, plan=kept_plan(request)) if drill == TRAINER else drills()[drill].make
    return practice.pose(user, drill, make)


@never_cache
def trainer(request: HttpRequest) -> HttpResponse:
    former = kept_plan(request)
    if request.method != "POST":
        form = TrainerForm(initial=vars(former))
    elif (form := TrainerForm(request.POST)).is_valid():
        user = admit(request)
        form.keep(request)
        if form.plan != former:
            Question.objects.filter(user=user, drill=TRAINER, right=None).delete()
        return start(request, TRAINER)
    positions = [
        (box, POSITION_NAMES[name], [seats for seats, names in POSITIONS.items() if name in names])
        for box, name in zip(form["positions"], POSITIONS[9], strict=True)
    ]
    situations = zip(form["situations"], SITUATIONS.values(), strict=True)
    context = {"form": form, "positions": positions, "situations": situations}
    return render(request, "drills/trainer.html", context, status=422 if form.errors else 200)


@never_cache
def own_spot(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        form = SpotForm(initial=request.session.get("last_spot"))
    elif (form := SpotForm(request.POST)).is_valid():
        user, puzzle = admit(request), Puzzle(form.spot)
        RankedGuard(user).keep(form.spot.view(), made_up=True)
        request.session["last_spot"] = form.cleaned_data
        Question.objects.filter(user=user, drill=OWN, right=None).delete()
        return redirect("drills:question", practice.pose(user, OWN, lambda _: puzzle).pk)
    context = {"form": form, "titles": [bot.title for bot in BOTS.values()]}
    return render(request, "drills/spot.html", context, status=422 if form.errors else 200)


def _open(request: HttpRequest, question_id: UUID) -> tuple[Question, Puzzle]:
    asked = get_object_or_404(Question, user=member(request), pk=question_id)
    puzzle = asked.posed()
    fits_any_hand = asked.drill == OWN or puzzle.chart is not None
    RankedGuard(member(request)).keep(puzzle.spot.view(), made_up=fits_any_hand)
    return asked, puzzle


@never_cache
def question(request: HttpRequest, question_id: UUID) -> HttpResponse:
    user, (asked, puzzle) = member(request), _open(request, question_id)
    fault, status = "", 200
    if request.method == "POST":
        try:
            if asked.right is None:
                with allowance(request):
                    verdict = judge(puzzle, answer_in(request.POST))
                practice.settle(user, asked, verdict)
            return redirect("drills:question", asked.pk)
        except SidepotError as error:
            fault, status = sentence(error), status_of(error)
    drill, leak = drills().get(asked.drill), leak_drill.leak_in(asked.drill)
    context: dict[str, Any] = {
        "question": asked,
        "fault": fault,
        "returns": _wait(asked.mistake.due if asked.mistake else None, timezone.now()),
        "title": drill.title if drill else _TITLES.get(asked.drill, "Your leak" if leak else "Drill"),
        "style": drill.about if drill and drill.bot else "",
        "more": practice.due_now(user, asked.drill).exists() if asked.drill in SCHEDULED else bool(drill or leak),
    }
    judged = asked.judged()
    page = posed(puzzle, judged) | context
    if puzzle.chart is None:
        return render(request, "drills/question.html", page, status=status)
    page["display"]["in_big_blinds"] = True
    if judged and judged.picked is not None:
        from sidepot.web.study.drills.trainer_verdict import shown  # brings in Numba

        with allowance(request):
            page["judged"] = shown(puzzle.chart, puzzle.answers, judged.picked)
    return render(request, "drills/trainer_question.html", page, status=status)


def _wait(due: datetime | None, now: datetime) -> str:
    """Such as "3 days", for a mistake that is still to come back. Part of a minute counts as one."""
    return timeuntil(due + timedelta(minutes=1), now, depth=1) if due and due > now else ""


@require_POST
def play_on(request: HttpRequest, question_id: UUID) -> HttpResponse:
    asked, puzzle = _open(request, question_id)
    if asked.right is None and asked.drill != OWN:  # the table would give a hint
        return redirect("drills:question", asked.pk)
    return sit_at(request, puzzle.spot)
