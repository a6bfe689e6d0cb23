from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from sidepot.errors import SidepotError
from sidepot.web.core.refusals import sentence, status_of
from sidepot.web.people.accounts.access import member
from sidepot.web.people.accounts.guests import admit
from sidepot.web.people.accounts.models import User
from sidepot.web.study.imports import limits, uploads
from sidepot.web.study.imports.models import LONGEST_NAME, Upload

_PER_PAGE = 100


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    """The form and the list. Files posted here are queued to be read."""
    if request.method != "POST":
        return _page(request)
    files, player = request.FILES.getlist("files"), request.POST.get("player", "")
    try:
        priority = uploads.let_in(request, files, player)  # before a guest is made
        uploads.receive(admit(request), files, player, priority)
    except SidepotError as refusal:
        messages.error(request, _nothing_imported(refusal))
        return _page(request, status_of(refusal))
    return redirect("imports:home")


@never_cache
@require_safe
def progress(request: HttpRequest, upload_id: UUID) -> HttpResponse:
    """One line of the list, which asks again while it is busy. A removed one is swapped for nothing."""
    upload = uploads.find(member(request), upload_id)
    return render(request, "imports/upload.html", {"upload": upload}) if upload else HttpResponse()


@never_cache
@require_safe
def refused(request: HttpRequest, upload_id: UUID) -> HttpResponse:
    upload = _found(request, upload_id)
    page = Paginator(upload.refusals.order_by("id"), _PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "imports/refused.html", {"upload": upload, "page": page})


@require_POST
def remove(request: HttpRequest, upload_id: UUID) -> HttpResponse:
    if upload := uploads.find(member(request), upload_id):
        uploads.remove(upload)
    return redirect("imports:home")


def _found(request: HttpRequest, upload_id: UUID) -> Upload:
    if (upload := uploads.find(member(request), upload_id)) is None:
        raise Http404
    return upload


def _page(request: HttpRequest, status: int = 200) -> HttpResponse:
    own = uploads.own(request.user) if isinstance(request.user, User) else []
    context = {
        "uploads": own,
        "player": request.POST.get("player", own[0].player if own else ""),
        "longest_name": LONGEST_NAME,
        "limits": limits,
        "too_large": _nothing_imported(limits.TOO_LARGE),
    }
    return render(request, "imports/home.html", context, status=status)


def _nothing_imported(refusal: SidepotError | str) -> str:
    return f"{sentence(refusal)} Nothing was imported."
