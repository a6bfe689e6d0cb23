from django import template
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()

_LINK = '<a class="button quiet {}" href="{}">{}</a>'
_CURRENT = '<a class="button quiet {}" href="{}" aria-current="page">{}</a>'


@register.simple_tag(takes_context=True)
def link(context: template.Context, route: str, text: str, style: str = "") -> str:
    """A link in the header, marked if it leads to this page. The page for a server error has no request."""
    address = reverse(route)
    here = getattr(context.get("request"), "path", None) == address
    return format_html(_CURRENT if here else _LINK, style, address, text)
