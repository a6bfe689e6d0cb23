"""What the pages behind a table's link and a tournament's have in common."""

from collections.abc import Callable
from functools import wraps
from typing import TypeAlias

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from sidepot.play.live.seating import LONGEST_NAME
from sidepot.web.core.refusals import sentence
from sidepot.web.people.accounts.access import has_account, require_admitted
from sidepot.web.people.accounts.models import User
from sidepot.web.play.friends import invites, visits

_LinkView: TypeAlias = Callable[[HttpRequest, str], HttpResponse]


def behind_a_link(view: _LinkView) -> _LinkView:
    """A wrong code counts as a guess, and gets a page that says why the link leads nowhere."""

    @wraps(view)
    def guarded(request: HttpRequest, code: str) -> HttpResponse:
        require_admitted(request)
        try:
            with invites.guessing(request):
                return view(request, code)
        except invites.NoInviteError as refusal:
            return render(request, "friends/no_invite.html", {"why": sentence(str(refusal))}, status=404)

    return guarded


def usual_name(request: HttpRequest) -> dict[str, str]:
    """The initial values of a `NameForm`."""
    if isinstance(request.user, User) and (last := visits.latest(request.user, 1)):
        return {"name": last[0].member.name}
    return {"name": request.user.get_username()[:LONGEST_NAME] if has_account(request) else ""}
