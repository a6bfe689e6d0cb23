"""The calculator page, and the two routes that only it calls. Every refusal is `{"detail": "a sentence"}`."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from sidepot.errors import SidepotError
from sidepot.web.core.limits.concurrency import allowance, overdrawn
from sidepot.web.core.refusals import answers_in_json
from sidepot.web.study.calculator import equity


@never_cache
def calculator_page(request: HttpRequest) -> HttpResponse:
    question, problem = equity.EXAMPLE, ""
    try:
        if request.GET.keys() & {"hand", "board", "dead"}:
            question = equity.EquityQuestion.read(request.GET)
    except SidepotError as error:
        problem = str(error)
    context = {"question": question._asdict(), "problem": problem, "max_players": equity.MAX_PLAYERS}
    return render(request, "calculator/calculator.html", context, status=422 if problem else 200)


@require_POST
@answers_in_json
def read_range(request: HttpRequest) -> dict[str, object]:
    return equity.describe_range(request.POST.get("hand", ""))


@require_POST
@answers_in_json
def answer(request: HttpRequest) -> dict[str, object]:
    question = equity.EquityQuestion.read(request.POST)
    with allowance(request):
        return equity.answer(question, may_wait=not overdrawn(request))
