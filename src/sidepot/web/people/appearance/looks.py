"""A user's choices, as the files and the colour that a page needs."""

from dataclasses import dataclass

from django.urls import reverse

from sidepot.web.people.accounts.models import User
from sidepot.web.people.appearance.art import Art, find
from sidepot.web.people.appearance.models import Appearance


@dataclass(frozen=True, slots=True)
class Look:
    front: Art
    back: Art
    icon: Art
    felt: str

    @property
    def stylesheet(self) -> str:
        return reverse("appearance-css", query={"felt": self.felt, "back": self.back.key})

    def chosen(self) -> dict[str, str]:
        return {"front": self.front.key, "back": self.back.key, "icon": self.icon.key, "felt": self.felt}


def look_of(user: object) -> Look:
    """The usual look for a stranger, or for a user who has chosen nothing."""
    kept = Appearance.objects.filter(user_id=user.pk).first() if isinstance(user, User) else None
    kept = kept or Appearance()
    return Look(find("fronts", kept.front), find("backs", kept.back), find("icons", kept.icon), kept.felt)
