from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from sidepot.errors import InvalidError, SidepotError
from sidepot.play.tournament.room.saved import is_tournament, read_saved
from sidepot.web.core.limits import quotas
from sidepot.web.core.refusals import sentence, status_of
from sidepot.web.people.accounts.access import owner
from sidepot.web.people.accounts.guests import admit
from sidepot.web.people.accounts.models import User
from sidepot.web.play.saves import files, names, saving
from sidepot.web.play.saves.models import LONGEST_NAME
from sidepot.web.play.table.summary import summarize
from sidepot.web.play.tournaments import director


@never_cache
def saves(request: HttpRequest) -> HttpResponse:
    """The list. A file posted here is added to it."""
    if request.method != "POST":
        return _page(request)
    try:
        if (upload := request.FILES.get("file")) is None:
            raise InvalidError("choose a file to upload")
        quotas.UPLOADS.spend(request, upload.size or 0)
        name, sitting = files.read(upload.read(files.MOST_BYTES + 1))
        name = saving.keep(admit(request), name, sitting)
    except SidepotError as refusal:
        messages.error(request, f"{sentence(refusal)} Nothing was changed.")
        return _page(request, status_of(refusal))
    messages.success(request, f"Uploaded as “{name}”.")
    return redirect("saves")


@require_POST
def save(request: HttpRequest, table_id: UUID) -> HttpResponse:
    """For the table's script, which asks about a 409 and then sends `overwrite`."""
    overwrite = request.POST.get("overwrite") == "yes"
    try:
        name = saving.save(owner(request), table_id, request.POST.get("name", ""), overwrite)
    except SidepotError as refusal:
        status = 409 if isinstance(refusal, saving.NameTakenError) else 422
        return JsonResponse({"detail": sentence(refusal)}, status=status)
    return JsonResponse({"detail": f"Saved as “{name}”."})


@require_POST
def load(request: HttpRequest, save_id: UUID) -> HttpResponse:
    try:
        quotas.TABLES.spend(request)
        if is_tournament(stored := saving.find(user := owner(request), save_id).sitting):
            tournament = read_saved(stored)
            quotas.ENTRANTS.spend(request, len(tournament.entrants))
            return redirect("table", director.load(user, tournament))
        return redirect("table", saving.load(user, save_id).table_id)
    except SidepotError as refusal:
        messages.error(request, sentence(refusal))
        return redirect("saves")


@require_POST
def rename(request: HttpRequest, save_id: UUID) -> HttpResponse:
    try:
        name = saving.rename(owner(request), save_id, request.POST.get("name", ""))
    except SidepotError as refusal:
        messages.error(request, f"{sentence(refusal)} Nothing was changed.")
    else:
        messages.success(request, f"Renamed to “{name}”.")
    return redirect("saves")


@require_POST
def delete(request: HttpRequest, save_id: UUID) -> HttpResponse:
    found = saving.find(owner(request), save_id)
    found.delete()
    messages.success(request, f"Deleted “{found.name}”.")
    return redirect("saves")


@never_cache
@require_safe
def download(request: HttpRequest, save_id: UUID) -> HttpResponse:
    found = saving.find(owner(request), save_id)
    headers = {"Content-Disposition": content_disposition_header(True, names.file_name(found.name))}
    return HttpResponse(files.write(found.name, found.sitting), "application/json", headers=headers)


def _page(request: HttpRequest, status: int = 200) -> HttpResponse:
    own = saving.saves_of(request.user) if isinstance(request.user, User) else []
    context = {
        "saves": [(found, summarize(found.sitting, found.chair)) for found in own],
        "longest_name": LONGEST_NAME,
        "most_bytes": files.MOST_BYTES,
        "limit": files.LIMIT,
        "too_large": f"{sentence(files.TOO_LARGE)} Nothing was changed.",
    }
    return render(request, "saves/saves.html", context, status=status)
