from django import template

register = template.Library()


@register.filter
def signed(amount: float, places: int = 0) -> str:
    """Such as +1,250 or −3.5: the sign says what the colour does."""
    rounded = round(amount, places)
    sign = "+" if rounded > 0 else "−" if rounded < 0 else ""
    return f"{sign}{abs(rounded):,.{places}f}"


@register.filter
def tone(amount: float) -> str:
    return "up" if amount > 0 else "down" if amount < 0 else ""
