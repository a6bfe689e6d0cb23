from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from sidepot.web.core.portraits import portrait
from sidepot.web.people.accounts.access import member
from sidepot.web.people.accounts.models import User
from sidepot.web.play.notes import notebooks


@never_cache
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    def shown(ranked: bool) -> list[tuple[notebooks.Opinion, str]]:
        opinions = notebooks.opinions(request.user, ranked=ranked) if isinstance(request.user, User) else []
        return [(opinion, portrait(opinion.bot)) for opinion in opinions]

    titles = [bot.title for bot in notebooks.observers().values()]
    return render(request, "notes/notes.html", {"practice": shown(False), "ranked": shown(True), "titles": titles})


@require_POST
def reset(request: HttpRequest) -> HttpResponse:
    notebooks.reset_practice(member(request))
    messages.success(request, "They have forgotten your practice games. The next hand starts afresh.")
    return redirect("notes")
