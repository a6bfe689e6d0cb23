"""The pages on a person's opponents: who they have met, how each plays, and their own notes."""

from collections import Counter, defaultdict

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from sidepot.bots import BOTS
from sidepot.errors import InvalidError
from sidepot.rules import GAMES
from sidepot.stats.hud import EVERY, USUAL, Figure, figures
from sidepot.web.core.portraits import likeness
from sidepot.web.people.accounts.access import member
from sidepot.web.study.notepad import notes
from sidepot.web.study.notepad.models import LONGEST_NOTE, TOURNAMENTS, RivalNote, StatTally
from sidepot.web.study.notepad.rivals import Rival
from sidepot.web.study.notepad.search.words import Words

PER_PAGE = 48


@never_cache
@require_safe
def everyone(request: HttpRequest) -> HttpResponse:
    user_id, text = request.user.pk or 0, request.GET.get("q", "").replace("\0", "").strip()[:200]
    noted = RivalNote.objects.filter(user_id=user_id).values_list("rival", "name", "text")
    tallies = StatTally.objects.filter(user_id=user_id, topic=StatTally.Topic.RIVAL)
    met = {key: (Rival(key, name), 0) for key, name, _ in noted}
    for key, name, hands in tallies.values_list("key", "name").annotate(Sum("hands")):
        met[key] = Rival(key, name), hands
    texts, words = {key: note for key, _, note in noted}, Words(text)
    found = [
        (rival, hands)
        for rival, hands in met.values()
        if not text or words.are_in(rival.title, rival.name, texts.get(rival.key, ""))
    ]
    found.sort(key=lambda row: (-row[1], row[0].key))
    page = Paginator(found, PER_PAGE).get_page(request.GET.get("page"))
    rows = [(rival, likeness(rival.bot), hands, texts.get(rival.key)) for rival, hands in page]
    return render(request, "notepad/opponents.html", {"rows": rows, "page": page, "q": text})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def one(request: HttpRequest, key: str) -> HttpResponse:
    user = member(request)
    rival, problem = notes.known_rival(user, key), ""
    stored = notes.on_rivals(user, [key]).get(key, "")
    text, was = request.POST.get("note", stored), request.POST.get("was", stored)
    if request.method == "POST":
        try:
            saved = notes.note_rival(user, rival, text, was)
        except InvalidError as error:
            problem = str(error)
        else:
            if saved.clashed:
                messages.warning(request, notes.CLASH)
            else:
                messages.success(request, "Your note is saved.")
            return redirect("notepad:opponent", key)
    by_game: dict[str, Counter[str]] = defaultdict(Counter)
    together = Counter[str]()
    for tally in StatTally.objects.filter(user=user, topic=StatTally.Topic.RIVAL, key=key, hands__gt=0).order_by(
        "-hands"
    ):
        game = GAMES[tally.game].name + " tournaments" * (tally.source == TOURNAMENTS)
        by_game[game].update(tally.sums)
        together[game] += tally.hands
    context = {
        "rival": rival,
        "portrait": likeness(rival.bot),
        "about": BOTS[rival.name].description if rival.bot in BOTS else "",
        "games": [(game, together[game], figures(counts), _more(counts)) for game, counts in by_game.items()],
        "note": text,
        "was": was,
        "problem": problem,
        "longest": LONGEST_NOTE,
    }
    return render(request, "notepad/opponent.html", context, status=422 if problem else 200)


def _more(counts: Counter[str]) -> list[Figure]:
    """The other statistics at which they have had a chance."""
    return figures(counts, [one for one in EVERY.values() if one not in USUAL and counts[one.out_of]])
