from django import template

register = template.Library()


@register.filter
def percent(share: float | None, digits: int = 0) -> str:
    return "–" if share is None else f"{share:z.{digits}%}".replace("-", "−")
