from typing import Any

from sidepot.web.people.accounts.models import User
from sidepot.web.play.notes.models import Notebook


def export(user: User) -> dict[str, Any]:
    books = Notebook.objects.filter(user=user).order_by("ranked", "bot")
    return {"notebooks": list(books.values("bot", "ranked", "hands", "format", "notes"))}


def adopt(guest: User, user: User) -> None:
    """Notes can't be added together, so a bot that knows both keeps those on the account. Guests only practise."""
    known = list(Notebook.objects.filter(user=user, ranked=False).values_list("bot", flat=True))
    Notebook.objects.filter(user=guest, ranked=False).exclude(bot__in=known).update(user=user)
