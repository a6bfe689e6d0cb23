"""The pages on a person's opponents: who they have met, how each plays, and their own notes."""

from collections import Counter, defaultdict

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from sidepot.bots import BOTS
from sidepot.coach.statistics import figures
from sidepot.errors import InvalidError
from sidepot.rules import GAMES
from sidepot.web.accounts.access import member
from sidepot.web.notepad import notes
from sidepot.web.notepad.models import LONGEST_NOTE, RivalNote, Tally
from sidepot.web.notepad.rivals import Rival
from sidepot.web.table.portraits import likeness

PER_PAGE = 48


@never_cache
@require_safe
def everyone(request: HttpRequest) -> HttpResponse:
    user_id, text = request.user.pk or 0, request.GET.get("q", "").replace("\0", "").strip()[:200]
    own_notes = RivalNote.objects.filter(user_id=user_id)
    met = Tally.objects.filter(user_id=user_id, topic=Tally.Topic.RIVAL)
    if text:
        met = met.filter(Q(name__icontains=text) | Q(key__in=own_notes.filter(text__icontains=text).values("rival")))
    ranked = met.values_list("key", "name").annotate(seen=Sum("hands")).order_by("-seen", "key")
    page = Paginator(list(ranked), PER_PAGE).get_page(request.GET.get("page"))
    rivals = [(Rival(key, name), hands) for key, name, hands in page]
    noted = dict(own_notes.filter(rival__in=[rival.key for rival, _ in rivals]).values_list("rival", "text"))
    rows = [(rival, likeness(rival.bot), hands, noted.get(rival.key)) for rival, hands in rivals]
    return render(request, "notepad/opponents.html", {"rows": rows, "page": page, "q": text})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def one(request: HttpRequest, key: str) -> HttpResponse:
    user = member(request)
    rival, problem = notes.known_rival(user, key), ""
    text = request.POST.get("note", notes.on_rivals(user, [key]).get(key, ""))
    if request.method == "POST":
        try:
            notes.note_rival(user, rival, text)
        except InvalidError as error:
            problem = str(error)
        else:
            messages.success(request, "Your note is saved.")
            return redirect("notepad:opponent", key)
    by_game: dict[str, Counter[str]] = defaultdict(Counter)
    for tally in Tally.objects.filter(user=user, topic=Tally.Topic.RIVAL, key=key, hands__gt=0).order_by("-hands"):
        by_game[tally.game].update(tally.sums)
    context = {
        "rival": rival,
        "portrait": likeness(rival.bot),
        "about": BOTS[rival.name].description if rival.bot in BOTS else "",
        "games": [(GAMES[game].name, counts["hands"], figures(counts)) for game, counts in by_game.items()],
        "note": text,
        "problem": problem,
        "longest": LONGEST_NOTE,
    }
    return render(request, "notepad/opponent.html", context, status=422 if problem else 200)
