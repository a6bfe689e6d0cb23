from django import template

from sidepot.web.study.home.rooms import ROOMS, Room

register = template.Library()


@register.simple_tag
def study_rooms() -> tuple[Room, ...]:
    return ROOMS


@register.filter
def apart(cards: str) -> str:
    """`AhKh` as `Ah Kh`."""
    return " ".join(cards[at : at + 2] for at in range(0, len(cards), 2))
