"""The calculator page, and the two routes that only it calls. Every refusal is `{"detail": "a sentence"}`."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from sidepot.errors import SidepotError
from sidepot.web.study import calculator


@never_cache
def calculator_page(request: HttpRequest) -> HttpResponse:
    question, problem = calculator.EXAMPLE, ""
    try:
        if request.GET.keys() & {"hand", "board", "dead"}:
            question = calculator.Question.read(request.GET)
    except SidepotError as error:
        problem = str(error)
    context = {"question": question._asdict(), "problem": problem, "max_players": calculator.MAX_PLAYERS}
    return render(request, "study/calculator.html", context, status=422 if problem else 200)


@require_POST
def read_range(request: HttpRequest) -> HttpResponse:
    return _json(lambda: calculator.describe_range(request.POST.get("hand", "")))


@require_POST
def answer(request: HttpRequest) -> HttpResponse:
    return _json(lambda: calculator.answer(calculator.Question.read(request.POST)))


def _json(work: Callable[[], dict[str, object]]) -> HttpResponse:
    try:
        return JsonResponse(work())
    except calculator.BusyError as error:
        return JsonResponse({"detail": str(error)}, status=429, headers={"Retry-After": "1"})
    except SidepotError as error:
        return JsonResponse({"detail": str(error)}, status=422)
