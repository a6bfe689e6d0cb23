from functools import cache

from django.contrib.staticfiles import finders
from django.templatetags.static import static


@cache
def portrait(bot: str | None) -> str:
    """The address of a bot's picture, or of a person's for None. Adding a file is all it takes to give a bot one."""
    path = f"art/portraits/{bot}.svg" if bot else "art/icons/fox.svg"
    return static(path if finders.find(path) else "art/portraits/unknown.svg")
