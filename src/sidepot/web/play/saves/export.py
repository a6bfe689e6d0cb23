from typing import Any

from sidepot.web.core.downloads import rows_of
from sidepot.web.people.accounts.models import User
from sidepot.web.play.saves import files, names
from sidepot.web.play.saves.models import Save


def export(user: User) -> dict[str, Any]:
    """Each save as the file that it downloads as."""
    saves = rows_of(Save.objects.filter(user=user).order_by("saved"), batch=1)
    return {"saves": ({"saved": save.saved.isoformat(), **files.contents(save.name, save.sitting)} for save in saves)}


def adopt(guest: User, user: User) -> None:
    """A guest's save whose name is taken gets a number. None is dropped, even past the usual limit."""
    taken = set(Save.objects.filter(user=user).values_list("key", flat=True))
    for save in Save.objects.filter(user=guest).only("name").order_by("saved"):
        name = next(name for name in names.numbered(save.name) if names.key(name) not in taken)
        Save.objects.filter(id=save.id).update(user=user, name=name, key=names.key(name))
        taken.add(names.key(name))
