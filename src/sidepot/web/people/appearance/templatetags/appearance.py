from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from sidepot.cards.card import CardsLike, parse_cards
from sidepot.cards.value import RANK_NAMES
from sidepot.web.people.appearance.looks import Look, look_of

register = template.Library()

_SUITS = ("clubs", "diamonds", "hearts", "spades")


@register.simple_tag(takes_context=True)
def own_look(context: template.Context) -> Look:
    # An error page may have no request, or one that never got as far as a user.
    return look_of(getattr(getattr(context, "request", None), "user", None))


@register.simple_tag
def faces(front: str, cards: CardsLike) -> SafeString:
    """Pictures of cards, from the sprite at the address `front`."""
    face = '<svg class="face" viewBox="0 0 100 140" role="img" aria-label="{}"><use href="{}#{}"/></svg>'
    named = ((f"{RANK_NAMES[card.rank]} of {_SUITS[card.suit]}", front, str(card)) for card in parse_cards(cards))
    return format_html_join("", face, named)
