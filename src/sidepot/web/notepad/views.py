from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from sidepot.web.accounts.access import member
from sidepot.web.notepad.models import Entry


def hands(request: HttpRequest) -> HttpResponse:
    kept = Entry.objects.filter(user=member(request)).order_by("-played", "-id")[:50]
    return HttpResponse("\n".join(entry.phh for entry in kept), "text/plain; charset=utf-8")


def replayer(request: HttpRequest, entry_id: int) -> HttpResponse:
    return HttpResponse(get_object_or_404(Entry, user=member(request), pk=entry_id).phh, "text/plain; charset=utf-8")
