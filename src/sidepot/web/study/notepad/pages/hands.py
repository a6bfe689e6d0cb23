"""The list of hands, the replayer, and PHH downloads."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from sidepot.coach.leaks.counting import LeakKey
from sidepot.coach.leaks.kinds import LEAKS
from sidepot.coach.leaks.naming import title_of
from sidepot.errors import InvalidError
from sidepot.play.retelling import retell
from sidepot.rules.positions import POSITION_NAMES
from sidepot.web.core.downloads import download, download_in_parts
from sidepot.web.core.portraits import likeness
from sidepot.web.people.accounts.access import member
from sidepot.web.study.notepad import keeping, notes
from sidepot.web.study.notepad.models import LONGEST_NOTE, TOURNAMENTS, Entry, Source, StatTally
from sidepot.web.study.notepad.phh import exporting, limits
from sidepot.web.study.notepad.rivals import Rival
from sidepot.web.study.notepad.search import finding

PER_PAGE = 40
_FILE_NAME = "sidepot-hands.phhs"
_SITE_FILE_NAME = "sidepot-hands.txt"
_TEXT = "text/plain; charset=utf-8"


def _own(request: HttpRequest) -> QuerySet[Entry]:
    return Entry.objects.filter(user_id=request.user.pk or 0)


def _entry(request: HttpRequest, entry_id: int) -> Entry:
    return get_object_or_404(Entry, user=member(request), pk=entry_id)


@never_cache
@require_safe
def hands(request: HttpRequest) -> HttpResponse:
    search = finding.HandSearch(request.GET)
    context: dict[str, Any] = {"search": search, "any_kept": _own(request).exists()}
    try:
        found = search.among(_own(request))
    except InvalidError as error:
        return render(request, "notepad/hands.html", context | {"problem": str(error)}, status=422)
    page = Paginator(found, PER_PAGE).get_page(request.GET.get("page"))
    context |= {
        "page": page,
        "rows": finding.fetch(list(page)),
        "narrowed": _narrowed(request, search.cleaned_data),
        "filtered": any(search.cleaned_data.values()),
        "imported": search.cleaned_data["source"] in (Source.IMPORTED, TOURNAMENTS),
    }
    return render(request, "notepad/hands.html", context)


def _narrowed(request: HttpRequest, asked: dict[str, Any]) -> list[str]:
    """The filters that have no field on the page, in words."""
    said = ["from one game or upload"] if asked["table"] else []
    if asked["opponent"]:
        met = StatTally.objects.filter(
            user_id=request.user.pk or 0, topic=StatTally.Topic.RIVAL, key=asked["opponent"]
        ).first()
        said.append(f"against {Rival(met.key, met.name).title if met else 'one opponent'}")
    if leak := asked["leak"]:
        said.append(f"marked “{title_of(key) if (key := LeakKey.read(leak)) else LEAKS[leak].title}”")
    return said


def phhs_file(text: Iterable[str], name: str = _FILE_NAME) -> FileResponse:
    return download(map(str.encode, text), name, _TEXT)


def phhs_parts(hands: Iterable[str]) -> FileResponse:
    """Each part is small enough to be imported."""
    return download_in_parts(map(str.encode, hands), _FILE_NAME, _TEXT, limits.LARGEST_FILE)


def hands_file(user_id: int, ids: Sequence[int], kind: str) -> FileResponse:
    """In PHH, or with the `kind` "pokerstars" as the text that other trackers read."""
    if kind != "pokerstars":
        return phhs_parts(exporting.as_phhs(user_id, ids))
    return download_in_parts(map(str.encode, exporting.as_pokerstars(ids)), _SITE_FILE_NAME, _TEXT, limits.LARGEST_FILE)


@require_safe
def export(request: HttpRequest) -> HttpResponse | FileResponse:
    search = finding.HandSearch(request.GET)
    if not search.is_valid():
        return hands(request)
    user = member(request)
    return hands_file(user.pk, search.among(Entry.objects.filter(user=user)), request.GET.get("as", ""))


@require_safe
def export_one(request: HttpRequest, entry_id: int) -> FileResponse:
    return phhs_file([exporting.as_phh(_entry(request, entry_id))], f"sidepot-hand-{entry_id}.phh")


@never_cache
@require_safe
def replayer(request: HttpRequest, entry_id: int) -> HttpResponse:
    entry = _entry(request, entry_id)
    hand, bots = entry.hand(), entry.bots()
    scene = retell(hand, entry.seat, bots)
    rivals = keeping.rivals_of(entry, hand.state)
    noted = notes.on_rivals(entry.user, [rival.key for rival in rivals.values()])
    faces = [likeness(bot) for bot in bots]
    replay = {
        "display": {"scene": msgspec.to_builtins(scene), "portraits": faces, "positions": POSITION_NAMES},
        "watched": entry.seat is None,
        "currency": entry.currency,
        "marks": {decision.event + 1: decision.grade for decision in entry.decisions() or () if decision.leak},
    }
    earlier = Q(played__lte=entry.played) & (Q(played__lt=entry.played) | Q(id__lt=entry.pk))
    later = Q(played__gte=entry.played) & (Q(played__gt=entry.played) | Q(id__gt=entry.pk))
    context = {
        "entry": entry,
        "game": scene.game_name,
        "replay": replay,
        "last": len(scene.frames) - 1,
        "rivals": [(rival, noted.get(rival.key)) for rival in dict.fromkeys(rivals.values())],
        "earlier": _own(request).filter(earlier).order_by("-played", "-id").values_list("id", flat=True).first(),
        "later": _own(request).filter(later).order_by("played", "id").values_list("id", flat=True).first(),
        "longest": LONGEST_NOTE,
    }
    return render(request, "notepad/replayer.html", context)


@require_POST
def note(request: HttpRequest, entry_id: int) -> HttpResponse:
    entry = _entry(request, entry_id)
    try:
        saved = notes.note_hand(entry, request.POST.get("note", ""), request.POST.get("was"))
    except InvalidError as error:
        return JsonResponse({"detail": str(error)}, status=422)
    return JsonResponse({"note": saved.text, "warning": notes.CLASH if saved.clashed else ""})
