from functools import cache
from typing import Any

import msgspec
from django.contrib.staticfiles import finders
from django.templatetags.static import static

from sidepot.play import Sitting, scene
from sidepot.rules.positions import POSITION_NAMES


@cache
def portrait(bot: str | None) -> str:
    """The address of a bot's picture, or of a person's for None. Adding a file is all it takes to give a bot one."""
    path = f"art/portraits/{bot}.svg" if bot else "art/icons/fox.svg"
    return static(path if finders.find(path) else "art/portraits/unknown.svg")


def likeness(bot: str | None) -> str:
    """For an opponent: a bot's picture, or a plain figure for a person from elsewhere."""
    return portrait(bot) if bot else static("art/person.svg")


def staged(sitting: Sitting) -> dict[str, Any]:
    """What the table draws for a scripted hand, from chair 0. Each player wears the face of the bot of that name."""
    portraits = [portrait(player.name.lower()) for player in sitting.players]
    return {"scene": msgspec.to_builtins(scene(sitting, 0)), "portraits": portraits, "positions": POSITION_NAMES}
